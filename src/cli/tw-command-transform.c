#include "base/tw-buffer.h"
#include "base/tw-clock.h"
#include "base/tw-memory.h"
#include "base/tw-number.h"
#include "base/tw-output.h"
#include "cli/tw-cli.h"
#include "document/tw-options.h"
#include "learn/tw-example.h"
#include "report/tw-columns.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

/* This command stands in for a classroom program, so its flags and its output never change and are
 * not translated. */

#define RULE "================================\n"

enum {
  POINTS_PER_WRITE = 1 << 14,
  MOST_RUNS = 1000000
};

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* raw files are read and written as they lie */

typedef struct {
  char *size, *algorithm, *backend, *threads, *fill, *runs, *input, *output;
  gboolean skips_example, is_silent, is_inverse, is_json;
} Flags;

static void flags_clear(Flags *flags) {
  char *texts[] = {flags->size, flags->algorithm, flags->backend, flags->threads,
                   flags->fill, flags->runs,      flags->input,   flags->output};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static gboolean parse_flags(char **argv, Flags *flags, GError **error) {
  const GOptionEntry entries[] = {
      {"data_length", 'N', 0, G_OPTION_ARG_FILENAME, &flags->size, N_("How many points (8)"), "N"},
      {"size", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &flags->size, NULL, NULL},
      {"algorithm", 'a', 0, G_OPTION_ARG_FILENAME, &flags->algorithm,
       N_("dft, radix2, radix4, tuned, fft, fft_gpu, gpu or dft_gpu (dft)"), N_("NAME")},
      {"backend", 'b', 0, G_OPTION_ARG_FILENAME, &flags->backend,
       N_("auto, cpu, cuda, opencl, or a device such as cuda:1 (cpu)"), N_("NAME")},
      {"threads", 0, 0, G_OPTION_ARG_FILENAME, &flags->threads, N_("CPU threads (one a core)"),
       N_("COUNT")},
      {"fill_with", 'f', 0, G_OPTION_ARG_FILENAME, &flags->fill,
       N_("Fill the real parts with this whole number (0)"), N_("NUMBER")},
      {"no_samples", 's', 0, G_OPTION_ARG_NONE, &flags->skips_example,
       N_("Do not put the worked example in the first 8 points"), NULL},
      {"measure_time", 't', 0, G_OPTION_ARG_FILENAME, &flags->runs,
       N_("Run this many times, and print each time"), N_("COUNT")},
      {"no_print", 'p', 0, G_OPTION_ARG_NONE, &flags->is_silent, N_("Do not print the result"),
       NULL},
      {"input", 0, 0, G_OPTION_ARG_FILENAME, &flags->input,
       N_("Read raw little-endian complex64; its size gives N"), N_("FILE")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &flags->output,
       N_("Write raw little-endian complex64 instead of printing"), N_("FILE")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &flags->is_json, N_("Print JSON"), NULL},
      {"inverse", 0, 0, G_OPTION_ARG_NONE, &flags->is_inverse,
       N_("The inverse transform, divided by N"), NULL},
      {0},
  };
  return tw_cli_parse(
      argv, &(TwUsage){.summary = _("Compute one complex DFT."), .entries = entries}, error);
}

static gboolean choose_settings(const Flags *flags, TwSettings *settings, GError **error) {
  static const TwName names[] = {{"dft", NULL},   {"radix2", NULL},  {"radix4", NULL},
                                 {"tuned", NULL}, {"fft", NULL},     {"fft_gpu", NULL},
                                 {"gpu", NULL},   {"dft_gpu", NULL}, {0}};
  static const char *const meanings[][2] = {
      {"dft", "cpu"},    {"radix2", "cpu"},  {"radix4", "cpu"},  {"tuned", "cpu"},
      {"radix2", "cpu"}, {"radix2", "cuda"}, {"radix2", "cuda"}, {"dft", "cuda"}};
  int index = flags->algorithm ? tw_names_parse(names, flags->algorithm, _("Algorithm"), error) : 0;
  const char *size = flags->size ? flags->size : G_STRINGIFY(TW_EXAMPLE_SIZE);
  gint64 count = 0;
  *settings = tw_default_settings;
  return index >= 0 && tw_options_set(settings, "algorithm", meanings[index][0], error) &&
         tw_options_set(settings, "backend", flags->backend ?: meanings[index][1], error) &&
         tw_number_parse_integer(size, _("Size N"), 1, TW_MAX_SIZE, &count, error) &&
         (settings->size = count) &&
         (!flags->threads || tw_options_set(settings, "threads", flags->threads, error));
}

/* The first point that is not finite, or `count`. */
static size_t find_non_finite(const TwComplex *points, size_t count) {
  size_t i = 0;
  while (i < count && isfinite(points[i].re) && isfinite(points[i].im))
    i++;
  return i;
}

static TwComplex *read_points(const Flags *flags, size_t *size, GError **error) {
  g_autofree char *name = g_filename_display_name(flags->input);
  g_autofree char *bytes = NULL;
  GStatBuf status;
  gsize length = g_stat(flags->input, &status) == 0 ? status.st_size : 0;
  gsize most = TW_MAX_SIZE * sizeof(TwComplex);
  if (length <= most &&
      !g_file_get_contents(g_str_equal(flags->input, "-") ? "/dev/stdin" : flags->input, &bytes,
                           &length, error))
    return NULL;

  size_t count = length / sizeof(TwComplex), bad = 0;
  if (length == 0 || length > most || length % sizeof(TwComplex))
    g_set_error(error, TW_ERROR, TW_ERROR_FILE,
                _("“%s” has %zu bytes, but raw complex64 has 8 for each of 1 to %zu points."), name,
                length, TW_MAX_SIZE);
  else if (flags->size && *size != count)
    g_set_error(error, TW_ERROR, TW_ERROR_USAGE, _("“%s” gives N = %zu, not %zu. Leave out -N."),
                name, count, *size);
  else if ((bad = find_non_finite((TwComplex *)bytes, count)) < count)
    g_set_error(error, TW_ERROR, TW_ERROR_FILE,
                _("Point %zu of “%s” is not a finite number. Is the file little-endian complex64?"),
                bad, name);
  else {
    *size = count;
    return (TwComplex *)g_steal_pointer(&bytes);
  }
  return NULL;
}

static TwComplex *make_points(const Flags *flags, size_t size, GError **error) {
  gint64 fill = 0;
  if (flags->fill &&
      !tw_number_parse_integer(flags->fill, _("Fill"), G_MININT32, G_MAXINT32, &fill, error))
    return NULL;
  TwComplex *points = tw_new(TwComplex, size, error);
  for (size_t n = 0; points && n < size; n++)
    points[n] =
        n < TW_EXAMPLE_SIZE && !flags->skips_example ? tw_example[n] : (TwComplex){(float)fill, 0};
  return points;
}

static void announce(const TwSettings *settings, TwEngine *engine) {
  const TwDevice *device = tw_engine_get_device(engine);
  fprintf(stderr, "Running %s on %s (%s) with N=%zu\n",
          tw_algorithm_names[settings->algorithm].name, device->id, device->name, settings->size);
}

/* With `json`, the times and warnings go there. */
static gboolean run(const TwSettings *settings, gboolean is_inverse, gint64 n_timed,
                    JsonBuilder *json, const TwComplex *in, TwComplex *out, GError **error) {
  TwEngineJob job = {
      .backend = settings->backend,
      .spec = {.size = settings->size, .algorithm = settings->algorithm, .inverse = is_inverse},
      .n_frames = MAX(n_timed, 1),
      .threads = settings->threads};
  TwRun how = {.cancellable = tw_cli_get_cancellable(), .threads = settings->threads};
  g_autoptr(TwEngine) engine = tw_engine_new(&job, how.cancellable, error);
  if (!engine)
    return FALSE;
  /* Which device "auto" takes is known only once it has run. */
  gboolean is_auto = g_str_equal(settings->backend, TW_BACKEND_AUTO);
  if (!is_auto)
    announce(settings, engine);

  if (json)
    tw_json_begin_array(json, "times_s");
  for (guint64 i = 0; i < job.n_frames; i++) {
    double started = tw_clock_now();
    if (!tw_engine_transform(engine, in, out, 1, &how, error))
      return FALSE;
    double seconds = tw_clock_now() - started;
    if (is_auto && i == 0)
      announce(settings, engine);
    g_autofree char *line = g_strconcat(TW_ASCII("%14.8f", seconds), " (s)\n", NULL);
    if (n_timed && json)
      json_builder_add_double_value(json, seconds);
    else if (n_timed && !tw_cli_print(line, error))
      return FALSE;
  }
  if (json) {
    tw_json_add_int(json_builder_end_array(json), "size", (gint64)settings->size);
    tw_json_add_string(json, "algorithm", tw_algorithm_names[settings->algorithm].name);
    tw_json_add_string(json, "device", tw_engine_get_device(engine)->id);
    tw_json_add_strings(json, "warnings", (char *[]){(char *)tw_engine_get_warning(engine), NULL});
  }
  if (tw_engine_get_warning(engine))
    tw_cli_warn(tw_engine_get_warning(engine));
  return find_non_finite(out, settings->size) == settings->size ||
         tw_fail(error, TW_ERROR_FILE,
                 _("The result is too large for float32. Scale the input down."));
}

static gboolean print_points(const TwComplex *points, size_t size, GError **error) {
  for (size_t k = 0; k < size;) {
    TwBuffer buffer;
    FILE *out = tw_buffer_begin(&buffer);
    if (k == 0)
      fprintf(out, "TOTAL PROCESSED SAMPLES: %zu\n" RULE, size);
    for (size_t end = MIN(k + POINTS_PER_WRITE, size); k < end; k++)
      fprintf(out, "XR[%zu]: %.10f \nXI[%zu]: %.10f \n" RULE, k, points[k].re, k, points[k].im);
    g_autoptr(GBytes) text = tw_buffer_end(&buffer, error);
    if (!text || !tw_cli_emit(NULL, text, NULL, error))
      return FALSE;
  }
  return TRUE;
}

static double get_part(const TwColumn *column, size_t k) {
  const TwComplex *points = column->data;
  return column->trace ? points[k].im : points[k].re;
}

static gboolean print_json(JsonBuilder *json, const TwComplex *points, size_t size,
                           GError **error) {
  const TwColumn parts[] = {
      {.name = g_strdup("real"), .get = get_part, .is_exact = TRUE, .data = points},
      {.name = g_strdup("imaginary"),
       .get = get_part,
       .is_exact = TRUE,
       .data = points,
       .trace = 1}};
  g_autoptr(GArray) columns = g_array_append_vals(tw_columns_new(), parts, G_N_ELEMENTS(parts));
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  tw_json_print_opening(json, out);
  tw_columns_print_json(columns, columns->len, size, out);
  fputc('\n', out);
  g_autoptr(GBytes) text = tw_buffer_end(&buffer, error);
  return text && tw_cli_emit(NULL, text, NULL, error);
}

gboolean tw_command_transform(char **argv, GError **error) {
  g_auto(Flags) flags = {0};
  TwSettings settings;
  gint64 n_timed = 0;
  if (!parse_flags(argv, &flags, error) || !choose_settings(&flags, &settings, error) ||
      (flags.runs &&
       !tw_number_parse_integer(flags.runs, _("Runs"), 0, MOST_RUNS, &n_timed, error)) ||
      (flags.output && !tw_output_check(flags.output, flags.input, error)))
    return FALSE;

  g_autofree TwComplex *in = flags.input ? read_points(&flags, &settings.size, error)
                                         : make_points(&flags, settings.size, error);
  g_autofree TwComplex *out = in ? tw_new(TwComplex, settings.size, error) : NULL;
  g_autoptr(JsonBuilder) json = flags.is_json ? tw_json_begin() : NULL;
  if (!out || !run(&settings, flags.is_inverse, n_timed, json, in, out, error) ||
      (json && !print_json(json, out, flags.is_silent || flags.output ? 0 : settings.size, error)))
    return FALSE;
  if (!flags.output)
    return flags.is_silent || json || print_points(out, settings.size, error);
  g_autoptr(GBytes) content = g_bytes_new_static(out, settings.size * sizeof *out);
  return tw_cli_emit(flags.output, content, flags.input, error);
}
