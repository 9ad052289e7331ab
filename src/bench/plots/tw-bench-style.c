#include "bench/plots/tw-bench-style.h"

#include <math.h>

TwRect tw_bench_take(TwBenchLayout *layout, double height) {
  TwRect row = {layout->space.x, layout->space.y, layout->space.width, round(height)};
  layout->space.y += row.height;
  layout->space.height -= row.height;
  return row;
}

void tw_bench_write(TwBenchLayout *layout, TwTextStyle style, const char *text) {
  style.max_width = layout->space.width;
  style.wraps = TRUE;
  TwRect box =
      tw_text_draw(layout->cr, layout->theme, &style, layout->space.x, layout->space.y, text);
  tw_bench_take(layout, box.height);
}

void tw_bench_write_note(TwBenchLayout *layout, const char *text) {
  tw_bench_write(layout, (TwTextStyle){.color = &layout->theme->dim, .scale = TW_BENCH_SMALL},
                 text);
}

void tw_bench_reserve_note(TwBenchLayout *layout, const char *text) {
  TwTextStyle style = {.scale = TW_BENCH_SMALL, .max_width = layout->space.width, .wraps = TRUE};
  layout->space.height -=
      round(tw_text_measure(layout->cr, layout->theme, &style, 0, 0, text).height);
}

cairo_t *tw_bench_create_scratch(void) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

/* A backend's first device, and a peer, have the hue of their place in tw_backends() or tw_peers().
 * Red is kept for wrong results. */
TwColor tw_bench_device_color(const TwTheme *theme, const TwBenchDevice *device) {
  const TwColor backend_hues[] = {theme->hues[TW_HUE_BLUE], theme->hues[TW_HUE_GREEN],
                                  theme->hues[TW_HUE_ORANGE]};
  const TwColor peer_hues[] = {theme->hues[TW_HUE_PINK],
                               tw_color_mix(theme->background, theme->dim, 0.6), theme->dim,
                               theme->foreground, theme->hues[TW_HUE_YELLOW]};
  guint index = 0;
  const TwBackend *backend = tw_device_parse_id(device->id, TRUE, &index, NULL);
  const TwBackend *const *list = device->is_peer ? tw_peers() : tw_backends();
  const TwColor *hues = device->is_peer ? peer_hues : backend_hues;
  size_t n_hues = device->is_peer ? G_N_ELEMENTS(peer_hues) : G_N_ELEMENTS(backend_hues);
  gboolean is_missing_backend = !device->is_peer && !*device->name;
  for (size_t i = 0; i < n_hues && list[i]; i++)
    if (list[i] == backend && index == 0 && !is_missing_backend)
      return hues[i];
  return device->is_peer ? theme->dim : theme->hues[TW_HUE_SKY];
}

TwColor tw_bench_phase_color(const TwTheme *theme, TwPhase phase) {
  TwColor colors[TW_N_PHASES] = {theme->hues[TW_HUE_SKY], theme->foreground,
                                 theme->hues[TW_HUE_PINK]};
  return tw_color_mix(theme->background, colors[phase], phase == TW_PHASE_COMPUTE ? 0.2 : 0.5);
}

void tw_bench_split(const TwBenchResult *result, TwRect bar, TwRect parts[TW_N_PHASES]) {
  double total = tw_bench_result_time(result, TRUE), before = 0;
  for (TwPhase phase = 0; phase < TW_N_PHASES; phase++) {
    double left = round(bar.width * before / total);
    before += tw_bench_phase_time(result, phase);
    parts[phase] =
        (TwRect){bar.x + left, bar.y, round(bar.width * before / total) - left, bar.height};
  }
}
