#include "ui/analyse/tw-reading-rows.h"

#include "document/tw-visible-peaks.h"
#include "plot/tw-caption.h"
#include "plot/tw-text.h"

#include <glib/gi18n.h>
#include <math.h>

static TwReadingRows new_rows(void) {
  return (TwReadingRows){.rows = g_ptr_array_new_with_free_func(g_free),
                         .caption = g_string_new(NULL),
                         .notes = g_string_new(NULL)};
}

void tw_reading_rows_clear(TwReadingRows *rows) {
  g_ptr_array_unref(rows->rows);
  g_string_free(rows->caption, TRUE);
  g_string_free(rows->notes, TRUE);
}

static void begin_row(TwReadingRows *table, const char *text) {
  g_ptr_array_add(table->rows, g_strdelimit(g_strdup(text), "\t\n", ' '));
}

/* Takes over the text. */
static void add_cell(TwReadingRows *table, char *text) {
  g_autofree char *row = table->rows->pdata[table->rows->len - 1];
  table->rows->pdata[table->rows->len - 1] = g_strconcat(row, "\t", text, NULL);
  g_free(text);
}

static void add_note(TwReadingRows *table, const char *note) {
  if (!strstr(table->notes->str, note))
    g_string_append_printf(table->notes, "%s%s", table->notes->len ? " " : "", note);
}

static char *dup_channel(const TwOrigin *origin, int trace) {
  return tw_channel_dup_label(tw_settings_get_trace_channel(&origin->settings, trace));
}

static char *dup_short_channel(const TwOrigin *origin, int trace) {
  int channel = tw_settings_get_trace_channel(&origin->settings, trace);
  /* Translators: short for "Channel 1", over a narrow column. */
  return channel > 0 ? g_strdup_printf(_("Ch %d"), channel) : tw_channel_dup_label(channel);
}

static char *format_hertz(double hertz) {
  return hertz < 1000 ? tw_text_format("%.6g Hz", hertz) : tw_text_format("%.6g kHz", hertz / 1000);
}

static void describe_band(TwReadingRows *table, TwBand band, const char *more) {
  g_autofree char *low = format_hertz(band.low);
  g_autofree char *high = format_hertz(band.high);
  /* Translators: a band, as in "20 Hz to 20 kHz". */
  g_string_printf(table->caption, _("%s to %s"), low, high);
  g_string_append_printf(table->caption, " · %s", more);
}

TwReadingRows tw_reading_rows_of_peaks(const TwFindings *findings, const GArray *peaks,
                                       const TwSettings *settings) {
  const TwOrigin *origin = &findings->spectrum->origin;
  const TwScaling *scaling = &findings->curve->scaling;
  double resolution = tw_origin_get_bin_width(origin) / 200;
  TwReadingRows table = new_rows();
  begin_row(&table, "");
  add_cell(&table, g_strdup("Hz"));
  add_cell(&table, g_strdup(tw_scaling_get_rms_unit(scaling)));
  add_cell(&table, g_strdup(_("Note")));
  for (guint i = 0; i < MIN(peaks->len, TW_LISTED_PEAKS); i++) {
    const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
    g_autofree char *channel = dup_short_channel(origin, peak->trace);
    g_autofree char *frequency = tw_caption_frequency(peak->frequency, resolution);
    begin_row(&table, channel);
    add_cell(&table, g_strndup(frequency, strcspn(frequency, " "))); /* the title has the unit */
    add_cell(&table, tw_text_format("%.2f", tw_peak_get_level(peak, scaling)));
    add_cell(&table, tw_caption_note(peak->frequency));
  }
  if (peaks->len == 0)
    add_note(&table, _("There are no peaks."));
  describe_band(&table, tw_visible_peaks_get_band(settings, origin->sample_rate),
                origin->is_draft ? _("draft") : _("unweighted"));
  return table;
}

#define FORMAT_OR(format, value, reason)                                                           \
  (isfinite(value) ? tw_text_format(format, value) : g_strdup(reason))

static void add_trace_levels(TwReadingRows *table, const TwLevels *levels) {
  const struct {
    const char *label;
    int decimals;
    const char *reason;
    size_t offset;
  } figures[] = {
      {_("RMS"), 2, _("silent"), offsetof(TwTraceLevels, rms_db)},
      {_("RMS, A-weighted"), 2, _("silent"), offsetof(TwTraceLevels, a_db)},
      {_("RMS, C-weighted"), 2, _("silent"), offsetof(TwTraceLevels, c_db)},
      {_("Peak (dBFS)"), 2, _("silent"), offsetof(TwTraceLevels, peak_dbfs)},
      {_("True peak (dBTP)"), 2, _("silent"), offsetof(TwTraceLevels, true_peak_dbtp)},
      /* Translators: the spectrum has no steep edge, as a lossy codec would leave. */
      {_("Bandwidth (Hz)"), 0, _("no shelf"), offsetof(TwTraceLevels, bandwidth)},
  };
  int n_traces = levels->origin.n_traces;
  for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
    begin_row(table, figures[i].label);
    for (int trace = 0; trace < n_traces; trace++) {
      double value = G_STRUCT_MEMBER(double, &levels->traces[trace], figures[i].offset);
      add_cell(table, isfinite(value) ? tw_text_format("%.*f", figures[i].decimals, value)
                                      : g_strdup(figures[i].reason));
    }
  }
  begin_row(table, _("DC (%)"));
  for (int trace = 0; trace < n_traces; trace++)
    add_cell(table, tw_text_format("%.3f", 100 * levels->traces[trace].dc));
  begin_row(table, _("Clipped samples"));
  for (int trace = 0; trace < n_traces; trace++)
    add_cell(table, g_strdup_printf("%" G_GINT64_FORMAT, levels->traces[trace].clipped));
}

static void add_loudness(TwReadingRows *table, const TwLevels *levels) {
  if (levels->origin.n_traces > 1)
    begin_row(table, _("All channels"));
  begin_row(table, _("Loudness (LUFS)"));
  add_cell(table, FORMAT_OR("%.1f", levels->loudness_lufs, _("see note")));
  /* Translators: of the loudness. */
  begin_row(table, _("Range (LU)"));
  add_cell(table, FORMAT_OR("%.1f", levels->range_lu, _("see note")));
}

TwReadingRows tw_reading_rows_of_levels(const TwLayerResult *layers, int n_layers) {
  const TwLevels *first = layers[0].findings->levels;
  const TwOrigin *widest = &first->origin;
  for (int i = 1; i < n_layers; i++)
    if (layers[i].findings->levels->origin.n_traces > widest->n_traces)
      widest = &layers[i].findings->levels->origin;
  TwReadingRows table = new_rows();
  begin_row(&table, "");
  for (int trace = 0; trace < widest->n_traces; trace++)
    add_cell(&table, dup_short_channel(widest, trace));

  gboolean has_one_band = TRUE;
  for (int i = 0; i < n_layers; i++) {
    const TwLevels *levels = layers[i].findings->levels;
    if (n_layers > 1)
      begin_row(&table, levels->origin.name);
    add_trace_levels(&table, levels);
    add_loudness(&table, levels);
    for (char **warning = levels->origin.warnings; *warning; warning++)
      add_note(&table, *warning);
    has_one_band &= levels->band.high == first->band.high;
  }
  /* Translators: %s is a unit, such as dBFS. */
  g_autofree char *unit =
      g_strdup_printf(_("RMS in %s"), tw_scaling_get_rms_unit(&first->origin.settings.scaling));
  describe_band(&table, first->band, unit);
  if (!has_one_band)
    add_note(&table, _("Each file’s band ends at half its own rate."));
  return table;
}

static char *format_percent(double db) {
  double percent = 100 * exp10(db / 20);
  /* Two digits; from 0.995 on, they round up to the next power of ten. */
  int decimals = (int)CLAMP(1 - floor(log10(percent / 0.995)), 0, 99);
  return decimals > 7 ? tw_text_format("%.1e%%", percent)
                      : tw_text_format("%.*f%%", decimals, percent);
}

static void add_figure(TwReadingRows *table, const char *label, char *value) {
  begin_row(table, label);
  add_cell(table, value);
}

/* `floor_db` is what the ratio lies under, where it cannot be measured. Either may be NAN. */
static void add_ratio(TwReadingRows *table, const char *label, double db, double floor_db) {
  if (isfinite(db)) {
    add_figure(table, label, tw_text_format("%.1f dB", db));
    add_cell(table, format_percent(db));
  } else {
    add_figure(table, label, FORMAT_OR(_("below %.0f dB"), ceil(floor_db), _("not measurable")));
  }
}

static void add_level(TwReadingRows *table, const char *label, double db, const char *unit) {
  g_autofree char *number = tw_text_format("%.2f", db);
  add_figure(table, label,
             isfinite(db) ? g_strconcat(number, " ", unit, NULL) : g_strdup(_("not measurable")));
}

static void add_tone(TwReadingRows *table, const TwToneReading *tone, const char *unit) {
  add_figure(table, _("Tone"), tw_text_format("%.2f Hz", tone->frequency));
  if (tone->kind == TW_TONE_PAIR)
    add_figure(table, _("Second tone"), tw_text_format("%.2f Hz", tone->second_frequency));
  add_level(table, _("Level"), tone->level_db, unit);
  if (tone->kind == TW_TONE_PAIR) {
    g_autofree char *label =
        g_strdup_printf("IMD (%s)", _(tw_imd_method_names[tone->imd_method].label));
    add_ratio(table, label, tone->imd_db, tone->imd_below_db);
    return;
  }
  add_ratio(table, "THD", tone->thd_db, tone->thd_below_db);
  add_ratio(table, "THD+N", tone->thd_n_db, NAN);
  add_figure(table, "SNR", FORMAT_OR("%.1f dB", tone->snr_db, _("not measurable")));
  add_figure(table, "SFDR",
             isfinite(tone->sfdr_db)
                 ? tw_text_format("%.1f dB", tone->sfdr_db)
                 : FORMAT_OR(_("above %.0f dB"), floor(tone->sfdr_above_db), _("not measurable")));
  add_figure(table, "ENOB", FORMAT_OR(_("%.1f bits"), tone->enob, _("not measurable")));
  add_level(table, _("Noise (Z)"), tone->noise_db, unit);
  add_level(table, _("Noise (A)"), tone->noise_a_db, unit);
  for (guint i = 0; i < tone->harmonics->len; i++) {
    const TwHarmonic *harmonic = &g_array_index(tone->harmonics, TwHarmonic, i);
    g_autofree char *label = g_strdup_printf("H%d", harmonic->order);
    add_figure(table, label, tw_text_format("%.1f dBc", harmonic->level_dbc));
    add_cell(table, format_percent(harmonic->level_dbc));
  }
}

TwReadingRows tw_reading_rows_of_distortion(const TwDistortion *distortion) {
  const TwOrigin *origin = &distortion->origin;
  const TwScaling *scaling = &origin->settings.scaling;
  gboolean has_tone = FALSE;
  for (int trace = 0; trace < origin->n_traces; trace++)
    has_tone |= distortion->traces[trace].kind != TW_TONE_NONE;

  TwReadingRows table = new_rows();
  begin_row(&table, "");
  add_cell(&table, g_strdup(_("Reading")));
  add_cell(&table, g_strdup(_("Percent")));
  for (int trace = 0; trace < origin->n_traces; trace++) {
    const TwToneReading *tone = &distortion->traces[trace];
    g_autofree char *channel = dup_channel(origin, trace);
    if (tone->kind != TW_TONE_NONE) {
      if (origin->n_traces > 1)
        begin_row(&table, channel);
      add_tone(&table, tone, tw_scaling_get_rms_unit(scaling));
    } else if (has_tone) {
      add_figure(&table, channel, g_strdup(_(tw_tone_kind_names[TW_TONE_NONE].label)));
    }
    if (tone->reason)
      add_note(&table, tone->reason);
  }
  for (char **warning = origin->warnings; *warning; warning++)
    add_note(&table, *warning);
  describe_band(&table, distortion->band,
                scaling->weighting == TW_WEIGHTING_Z
                    ? _("unweighted")
                    : _(tw_weighting_names[scaling->weighting].label));
  return table;
}
