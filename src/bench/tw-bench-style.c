#include "bench/tw-bench-style.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_phase_names[TW_N_PHASES + 1] = {
    {"upload", N_("Upload")},
    {"compute", N_("Compute")},
    {"download", N_("Download")},
};

TwRect tw_bench_take(TwBenchPass *pass, double height) {
  TwRect strip = {pass->space.x, pass->space.y, pass->space.width, round(height)};
  pass->space.y += strip.height;
  pass->space.height -= strip.height;
  return strip;
}

void tw_bench_write(TwBenchPass *pass, TwTextStyle style, const char *text) {
  style.max_width = pass->space.width;
  style.wraps = TRUE;
  TwRect box = tw_text_draw(pass->cr, pass->theme, &style, pass->space.x, pass->space.y, text);
  tw_bench_take(pass, box.height);
}

cairo_t *tw_bench_create_scratch(void) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

/* Red is kept for wrong results. */
TwColor tw_bench_device_color(const TwTheme *theme, const TwBenchDevice *device) {
  static const struct {
    const char *id;
    TwHue hue;
  } hues[] = {{"cpu", TW_HUE_BLUE},
              {"cuda:0", TW_HUE_GREEN},
              {"opencl:0", TW_HUE_ORANGE},
              {"fftw", TW_HUE_PINK},
              {"cufft", TW_HUE_YELLOW}};
  for (size_t i = 0; i < G_N_ELEMENTS(hues); i++)
    if (g_str_equal(device->id, hues[i].id))
      return theme->hues[hues[i].hue];
  return device->is_peer ? theme->dim : theme->hues[TW_HUE_SKY];
}

TwColor tw_bench_phase_color(const TwTheme *theme, TwPhase phase) {
  TwColor colors[TW_N_PHASES] = {theme->hues[TW_HUE_SKY], theme->foreground,
                                 theme->hues[TW_HUE_PINK]};
  return tw_color_mix(theme->background, colors[phase], phase == TW_PHASE_COMPUTE ? 0.2 : 0.5);
}

double tw_bench_phase_time(const TwBenchResult *result, TwPhase phase) {
  return (double[]){result->upload, result->compute, result->download}[phase];
}

void tw_bench_split(const TwBenchResult *result, TwRect strip, TwRect parts[TW_N_PHASES]) {
  double total = tw_bench_result_time(result, TRUE), before = 0;
  for (TwPhase phase = 0; phase < TW_N_PHASES; phase++) {
    double left = round(strip.width * before / total);
    before += tw_bench_phase_time(result, phase);
    parts[phase] =
        (TwRect){strip.x + left, strip.y, round(strip.width * before / total) - left, strip.height};
  }
}

char *tw_bench_describe_machine(const TwBenchReport *report) {
  if (!report->is_recorded)
    return g_strdup(_("This machine"));
  /* Translators: the name of a graphics card or processor. */
  return g_strdup_printf(_("Recorded on %s"), tw_bench_report_get_machine_name(report));
}
