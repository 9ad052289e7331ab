#include "plot/tw-caption.h"

#include "analysis/tw-note.h"
#include "base/tw-number.h"
#include "plot/tw-text.h"

#include <glib/gi18n.h>
#include <math.h>

TwAxis tw_frequency_axis(const TwSettings *settings, double sample_rate) {
  TwAxis axis = {.is_log = settings->view.spacing == TW_SPACING_LOG,
                 .style = TW_TICKS_SI,
                 .title = _("Frequency (Hz)")};
  tw_settings_get_frequency_range(settings, sample_rate, &axis.min, &axis.max);
  return axis;
}

TwAxis tw_level_axis(const TwView *view, const TwScaling *scaling) {
  g_autofree char *unit = tw_scaling_dup_unit(scaling);
  /* Translators: the titles of axes, with a unit such as dBFS. */
  g_autofree char *title =
      g_strdup_printf(scaling->scale == TW_SCALE_DBFS ? _("Level (%s)") : _("Density (%s)"), unit);
  TwAxis axis = {.title = g_intern_string(title)};
  tw_view_get_level_range(view, scaling, &axis.min, &axis.max);
  return axis;
}

char *tw_caption_frequency(double frequency, double resolution) {
  return g_strdup_printf("%.*f Hz", CLAMP((int)ceil(-log10(resolution)), 0, 6), frequency);
}

char *tw_caption_note(double frequency) {
  TwNote note = tw_note_find(frequency);
  return *note.name ? tw_text_format("%s %+ld ¢", note.name, lround(note.cents)) : g_strdup("");
}

char *tw_caption_describe_audio(const TwOrigin *origin) {
  double rate = origin->sample_rate;
  g_autofree char *start = tw_number_format_time(origin->span.start / rate, 3);
  g_autofree char *end = tw_number_format_time((origin->span.start + origin->span.count) / rate, 3);
  /* Translators: a file's name, its sample rate, and the start and end of a selection. */
  return g_strdup_printf(_("%s, %.10g Hz, from %s to %s s"), origin->name, rate, start, end);
}

void tw_caption_append_scaling(GString *text, const TwScaling *scaling) {
  if (scaling->weighting != TW_WEIGHTING_Z)
    g_string_append_printf(text, " · %s", _(tw_weighting_names[scaling->weighting].label));
  g_autofree char *calibration = tw_scaling_describe_calibration(scaling);
  if (calibration)
    g_string_append_printf(text, " · %s", calibration);
}

void tw_caption_append_gain(GString *text, double gain_db) {
  if (gain_db == 0)
    return;
  /* Translators: a gain that was added to a file's levels, such as "+3.20". */
  g_autofree char *gain = tw_text_format(_("shifted by %+.2f dB"), gain_db);
  g_string_append_printf(text, " · %s", gain);
}

char *tw_caption_describe(const TwOrigin *origin, gboolean is_averaged) {
  const TwSettings *settings = &origin->settings;
  g_autofree char *audio = tw_caption_describe_audio(origin);
  GString *text = g_string_new(audio);
  g_string_append_printf(text, " · N = %zu", settings->size);
  if (origin->window_length < settings->size) {
    g_string_append(text, ", ");
    g_string_append_printf(text, _("padded with zeros from %zu"), origin->window_length);
  }
  g_string_append_printf(text, " · %s", _(tw_window_names[settings->window.kind].label));
  if (settings->window.kind == TW_WINDOW_KAISER)
    g_string_append_printf(text, ", β = %g", settings->window.beta);
  g_string_append(text, " · ");
  /* xgettext:c-format */
  g_string_append_printf(text, _("%.4g%% overlap"), settings->overlap);
  if (is_averaged) {
    g_string_append(text, " · ");
    long long count = origin->n_frames;
    if (settings->average == TW_AVERAGE_MEAN)
      g_string_append_printf(text, ngettext("mean of %lld frame", "mean of %lld frames", count),
                             count);
    else if (settings->average == TW_AVERAGE_MAX)
      g_string_append_printf(
          text, ngettext("maximum of %lld frame", "maximum of %lld frames", count), count);
    else
      g_string_append_printf(
          text, ngettext("quiet parts of %lld frame", "quiet parts of %lld frames", count), count);
  }
  if (is_averaged && settings->smoothing)
    g_string_append_printf(text, " · %s", _(tw_smoothing_names[settings->smoothing].label));
  if (!is_averaged && settings->method != TW_METHOD_PLAIN)
    g_string_append_printf(text, " · %s", _(tw_method_names[settings->method].label));
  tw_caption_append_scaling(text, &settings->scaling);
  g_string_append_printf(text, " · %s · %s, %s", _(tw_algorithm_names[settings->algorithm].label),
                         tw_backend_get_label(origin->device->backend), origin->device->name);
  return g_string_free(text, FALSE);
}

char *tw_caption_point(double frequency, double resolution, double level,
                       const TwScaling *scaling) {
  g_autofree char *unit = tw_scaling_dup_unit(scaling);
  g_autofree char *hertz = tw_caption_frequency(frequency, resolution);
  g_autofree char *decibels =
      isnan(level) ? g_strdup("") : tw_text_format(" · %.2f %s", level, unit);
  g_autofree char *note = tw_caption_note(frequency);
  return g_strconcat(hertz, decibels, *note ? " · " : "", note, NULL);
}
