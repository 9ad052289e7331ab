#include "report/tw-report.h"

#include "analysis/tw-note.h"
#include "base/tw-buffer.h"
#include "document/tw-options.h"
#include "report/tw-json.h"

#include <math.h>

enum {
  NPY_HEADER_SIZE = 128,
  NPY_PREFIX_SIZE = 10
};

typedef enum {
  PART_LEVEL,
  PART_REFERENCE,
  PART_DIFFERENCE,
  N_PARTS,
} Part;

/* How the result was made, as one object that JSON and CSV share. */
static JsonNode *describe(const TwOrigin *origin) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "file", origin->name);
  tw_json_add_number(builder, "sample_rate", origin->sample_rate);
  TwSettings settings = origin->settings;
  settings.duration = (double)origin->span.count / origin->sample_rate;
  g_autofree const char **names = tw_options_list(TW_RESULT_SPECTRUM | TW_RESULT_CURVE);
  for (const char **name = names; *name; name++) {
    g_autofree char *text = tw_options_get(&settings, *name);
    g_autoptr(JsonNode) number =
        g_ascii_isdigit(*text) && !strchr(text, '/') ? json_from_string(text, NULL) : NULL;
    if (number)
      json_builder_add_value(json_builder_set_member_name(builder, *name),
                             g_steal_pointer(&number));
    else if (*text)
      tw_json_add_string(builder, *name, text);
  }
  tw_json_add_string(builder, "device", origin->device->id);
  tw_json_add_string(builder, "device_name", origin->device->name);
  tw_json_add_int(builder, "frames_averaged", origin->n_frames);
  return json_builder_get_root(json_builder_end_object(builder));
}

static void print_comments(FILE *out, const char *prefix, const TwCurve *curve) {
  TwOrigin origin = tw_curve_get_origin(curve);
  g_autoptr(JsonNode) description = describe(&origin);
  JsonObjectIter members;
  const char *name = NULL;
  JsonNode *value = NULL;
  json_object_iter_init_ordered(&members, json_node_get_object(description));
  while (json_object_iter_next_ordered(&members, &name, &value)) {
    /* Escaping keeps a file's name from starting a new line, or a new cell with a formula. */
    g_autofree char *text =
        json_node_get_value_type(value) == G_TYPE_STRING
            ? g_uri_escape_string(json_node_get_string(value), " !#$&'()*+/:<=>?@[]", TRUE)
            : g_strdup_printf("%.15g", json_node_get_double(value));
    fprintf(out, "# %s%s: %s\n", prefix, name, text);
  }
}

static char *dup_column_name(const TwCurve *curve, int trace, Part part) {
  static const char *const prefixes[N_PARTS] = {"", "reference_", "difference_"};
  g_autofree char *channel =
      tw_channel_dup_name(tw_settings_get_trace_channel(&curve->spectrum->origin.settings, trace));
  return g_strconcat(prefixes[part], channel, NULL);
}

static double get_frequency(const TwCurve *curve, size_t bin) {
  const TwOrigin *origin = &curve->spectrum->origin;
  return (double)bin * origin->sample_rate / origin->settings.size;
}

/* `missing` stands where the reference does not reach. */
static void print_value(FILE *out, const TwCurve *curve, const TwCurve *reference, int trace,
                        Part part, size_t bin, const char *missing) {
  double value = tw_curve_get(curve, trace, bin);
  if (part != PART_LEVEL) {
    double other = tw_curve_interpolate(reference, tw_curve_match_trace(reference, curve, trace),
                                        get_frequency(curve, bin));
    value = part == PART_REFERENCE ? other : value - other;
  }
  if (isnan(value))
    fputs(missing, out);
  else
    fprintf(out, "%.4f", fabs(value) < 5e-5 ? 0 : value);
}

GBytes *tw_report_spectrum_csv(const TwCurve *curve, const TwCurve *reference, GError **error) {
  int n_traces = curve->spectrum->origin.n_traces, n_columns = n_traces * (reference ? N_PARTS : 1);
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  print_comments(out, "", curve);
  if (reference)
    print_comments(out, "reference_", reference);
  fputs("frequency_hz", out);
  for (int column = 0; column < n_columns; column++) {
    g_autofree char *name = dup_column_name(curve, column % n_traces, column / n_traces);
    fprintf(out, ",%s", name);
  }
  for (size_t bin = 0; bin < curve->spectrum->n_bins && !ferror(out); bin++) {
    fprintf(out, "\n%.12g", get_frequency(curve, bin));
    for (int column = 0; column < n_columns; column++) {
      fputc(',', out);
      print_value(out, curve, reference, column % n_traces, column / n_traces, bin, "");
    }
  }
  fputc('\n', out);
  return tw_buffer_end(&buffer, error);
}

static void add_description(JsonBuilder *builder, const char *name, TwOrigin origin) {
  json_builder_add_value(json_builder_set_member_name(builder, name), describe(&origin));
}

GBytes *tw_report_spectrum_json(const TwCurve *curve, const TwCurve *reference, GError **error) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  add_description(builder, "settings", tw_curve_get_origin(curve));
  if (reference)
    add_description(builder, "reference_settings", tw_curve_get_origin(reference));
  tw_json_add_strings(builder, "warnings", curve->spectrum->origin.warnings);

  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  tw_json_print_opening(builder, out);
  int n_traces = curve->spectrum->origin.n_traces, n_columns = n_traces * (reference ? N_PARTS : 1);
  size_t n_bins = curve->spectrum->n_bins;
  fputs("  \"frequency_hz\" : [", out);
  for (size_t bin = 0; bin < n_bins && !ferror(out); bin++)
    fprintf(out, bin ? ", %.12g" : "%.12g", get_frequency(curve, bin));
  fputs("],\n  \"levels\" : {", out);
  for (int column = 0; column < n_columns; column++) {
    g_autofree char *name = dup_column_name(curve, column % n_traces, column / n_traces);
    fprintf(out, "%s\n    \"%s\" : [", column ? "," : "", name);
    for (size_t bin = 0; bin < n_bins && !ferror(out); bin++) {
      fputs(bin ? ", " : "", out);
      print_value(out, curve, reference, column % n_traces, column / n_traces, bin, "null");
    }
    fputc(']', out);
  }
  fputs("\n  }\n}\n", out);
  return tw_buffer_end(&buffer, error);
}

/* Begins an object with its channel: a number, or "mid" or "side". */
static void begin_entry(JsonBuilder *builder, const TwOrigin *origin, int trace) {
  int channel = tw_settings_get_trace_channel(&origin->settings, trace);
  g_autofree char *name = tw_channel_dup_name(channel);
  json_builder_begin_object(builder);
  if (channel > 0)
    tw_json_add_int(builder, "channel", channel);
  else
    tw_json_add_string(builder, "channel", name);
}

GBytes *tw_report_peaks_json(const TwOrigin *origin, const GArray *peaks, guint count,
                             const GArray *distortion) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_begin_array(builder, "peaks");
  for (guint i = 0; i < MIN(count, peaks->len); i++) {
    const TwPeak *peak = &g_array_index(peaks, TwPeak, i);
    TwNote note = tw_note_find(peak->frequency);
    begin_entry(builder, origin, peak->trace);
    tw_json_add_double(builder, "frequency_hz", peak->frequency);
    tw_json_add_double(builder, "level_dbfs", peak->level);
    tw_json_add_string(builder, "note", note.name);
    tw_json_add_double(builder, "cents", note.cents);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);

  tw_json_begin_array(builder, "distortion");
  for (guint i = 0; distortion && i < distortion->len; i++) {
    const TwDistortion *measured = &g_array_index(distortion, TwDistortion, i);
    begin_entry(builder, origin, measured->trace);
    tw_json_add_double(builder, "frequency_hz", measured->frequency);
    tw_json_add_double(builder, "thd_db", measured->thd_db);
    tw_json_add_double(builder, "thd_n_db", measured->thd_n_db);
    tw_json_add_double(builder, "snr_db", measured->snr_db);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  add_description(builder, "settings", *origin);
  tw_json_add_strings(builder, "warnings", origin->warnings);
  return tw_json_end(builder);
}

GBytes *tw_report_spectrogram_npy(const TwSpectrogram *spectrogram, GError **error) {
  int n_traces = spectrogram->origin.n_traces, text_size = NPY_HEADER_SIZE - NPY_PREFIX_SIZE;
  g_autofree char *layout =
      g_strdup_printf("{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d, %d), }",
                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', n_traces, spectrogram->n_columns,
                      spectrogram->n_rows);
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  /* The magic, version 1.0, and the text's length in two bytes. */
  fprintf(out, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, text_size, 0, text_size - 1, layout);
  fwrite(spectrogram->db, sizeof(float) * spectrogram->n_rows,
         (size_t)n_traces * spectrogram->n_columns, out);
  return tw_buffer_end(&buffer, error);
}
