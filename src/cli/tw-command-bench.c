#include "base/tw-number.h"
#include "base/tw-output.h"
#include "bench/formats/tw-bench-file.h"
#include "bench/formats/tw-bench-table.h"
#include "bench/plots/tw-bench-picture.h"
#include "bench/runner/tw-bench.h"
#include "cli/tw-cli-figure.h"
#include "cli/tw-cli.h"
#include "document/tw-options.h"

#include <glib/gi18n.h>

#define REDRAW_BUDGET_S 10 /* an hour of audio on a slow CPU */

typedef struct {
  char *sizes, *algorithms, *backends, *workload, *batches, *points;
  char *threads, *overlap, *average, *repeats, *budget;
  char *output, *from, *plot;
  GStrv files, kernels;
  const char *file; /* the one of those, or NULL */
  gboolean peers, json, omits_transfers;
  char *width, *height;
  TwCliFigure typed_figure;
  int plot_index;  /* a TwMetric, or TW_N_METRICS for the roofline */
  TwFigure figure; /* with 0 for a side that was not given */
} Arguments;

static void arguments_clear(Arguments *arguments) {
  char *texts[] = {
      arguments->sizes,   arguments->algorithms, arguments->backends, arguments->workload,
      arguments->batches, arguments->points,     arguments->threads,  arguments->overlap,
      arguments->average, arguments->repeats,    arguments->budget,   arguments->output,
      arguments->width,   arguments->height,     arguments->from,     arguments->plot};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(arguments->files);
  g_strfreev(arguments->kernels);
  tw_cli_figure_clear(&arguments->typed_figure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static gboolean parse_figure(Arguments *given, GError **error) {
  static const TwName plots[] = {
      {.name = "time"}, {.name = "gflops"}, {.name = "error"}, {.name = "roofline"}, {0}};
  given->plot_index = given->plot ? tw_names_parse(plots, given->plot, _("Plot"), error) : 0;
  return given->plot_index >= 0 &&
         tw_cli_parse_count(given->width, _("Width"), TW_MAX_PICTURE_SIDE, &given->figure.width,
                            error) &&
         tw_cli_parse_count(given->height, _("Height"), TW_MAX_PICTURE_SIDE, &given->figure.height,
                            error) &&
         tw_cli_figure_parse(&given->typed_figure, &given->figure, error);
}

static gboolean parse_arguments(char **argv, Arguments *to, GError **error) {
  const GOptionEntry entries[] = {
      {"sizes", 'N', 0, G_OPTION_ARG_STRING, &to->sizes,
       N_("Values of N; 16..4096 doubles from one to the other (1024,4096)"), N_("LIST")},
      {"algorithms", 'a', 0, G_OPTION_ARG_STRING, &to->algorithms,
       N_("Any of dft, radix2, radix4 and tuned (all)"), N_("LIST")},
      {"backends", 'b', 0, G_OPTION_ARG_STRING, &to->backends,
       N_("Devices, such as cpu, opencl or cuda:1, and peers: fftw, ipp, mkl, cufft, copy (every "
          "device)"),
       N_("LIST")},
      {"peers", 0, 0, G_OPTION_ARG_NONE, &to->peers, N_("Time every peer too"), NULL},
      {"kernel", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->kernels,
       N_("Also time a .cl or .cu kernel of your own; may be repeated"), N_("FILE")},
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &to->from,
       N_("Run nothing, and show a saved benchmark; -N, -a, -b and --batch choose from it"),
       N_("FILE")},
      {"workload", 0, 0, G_OPTION_ARG_STRING, &to->workload,
       N_("transform, batch, spectrum or redraw (what the other options imply)"), N_("WORK")},
      {"batch", 0, 0, G_OPTION_ARG_STRING, &to->batches, N_("Transforms or frames in one call"),
       N_("LIST")},
      {"points", 0, 0, G_OPTION_ARG_STRING, &to->points,
       N_("Points or samples in one call, whatever N is (2^20; of FILE, up to 2^24)"), N_("COUNT")},
      {"overlap", 0, 0, G_OPTION_ARG_STRING, &to->overlap,
       N_("Overlap of a spectrum’s frames (75)"), N_("PERCENT")},
      {"average", 0, 0, G_OPTION_ARG_STRING, &to->average, N_("mean or max, for a spectrum (mean)"),
       N_("KIND")},
      {"threads", 0, 0, G_OPTION_ARG_STRING, &to->threads, N_("CPU threads (every core)"),
       N_("COUNT")},
      {"repeats", 0, 0, G_OPTION_ARG_STRING, &to->repeats,
       N_("Timed runs of each row, if the budget allows (15)"), N_("COUNT")},
      {"budget", 0, 0, G_OPTION_ARG_STRING, &to->budget,
       N_("Time for each row; one whose single run would take longer is skipped (1)"),
       N_("SECONDS")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &to->json, N_("Print JSON instead of a table"), NULL},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output,
       N_("Write a .json, .csv, .png, .svg or .pdf file"), N_("FILE")},
      {"plot", 0, 0, G_OPTION_ARG_STRING, &to->plot,
       N_("What a picture shows: time, roofline, or a sweep’s gflops or error (time)"), N_("KIND")},
      {"no-transfers", 0, 0, G_OPTION_ARG_NONE, &to->omits_transfers,
       N_("Leave transfers out of a picture’s times"), NULL},
      {"width", 0, 0, G_OPTION_ARG_FILENAME, &to->width, N_("A picture’s width (1000)"),
       N_("PIXELS")},
      {"height", 0, 0, G_OPTION_ARG_FILENAME, &to->height, N_("A picture’s least height"),
       N_("PIXELS")},
      G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new("bench", "", "", NULL, NULL);
  g_option_group_add_entries(group, entries);
  tw_cli_figure_add_options(&to->typed_figure, group);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  TwUsage usage = {
      .summary = _("Time algorithms and devices against each other, on random data or on the "
                   "spectrum of FILE."),
      .group = group,
      .files = &to->files,
      .file_is_optional = TRUE,
  };
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  to->file = to->files[0];
  return parse_figure(to, error);
}

/* Keeps those named, each once and in the usual order. */
static gboolean parse_algorithms(const char *list, GPtrArray *methods, GError **error) {
  g_auto(GStrv) items = tw_cli_split_list(list);
  g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
  for (char **item = items; *item; item++) {
    const TwBenchMethod *method = tw_bench_method_parse(*item, error);
    if (!method)
      return FALSE;
    g_hash_table_add(named, (gpointer)method);
  }
  for (guint i = methods->len; i-- > 0;)
    if (!g_hash_table_contains(named, methods->pdata[i]))
      g_ptr_array_remove_index(methods, i);
  return TRUE;
}

static gboolean parse_devices(const Arguments *arguments, GPtrArray *devices, GError **error) {
  g_auto(GStrv) items = arguments->backends ? tw_cli_split_list(arguments->backends) : NULL;
  if (!items)
    tw_bench_devices_add_all(devices, tw_backends());
  for (char **item = items; item && *item; item++)
    if (!tw_bench_devices_add(devices, *item, error))
      return FALSE;
  if (arguments->peers)
    tw_bench_devices_add_all(devices, tw_peers());
  return TRUE;
}

static gboolean parse_workload(const Arguments *arguments, TwWorkload *workload, GError **error) {
  gboolean is_many = arguments->batches || arguments->points;
  gboolean is_framed = arguments->file || arguments->overlap || arguments->average;
  int implied = is_framed ? TW_WORKLOAD_SPECTRUM
                : is_many ? TW_WORKLOAD_BATCH
                          : TW_WORKLOAD_TRANSFORM;
  int chosen = arguments->workload
                   ? tw_names_parse(tw_workload_names, arguments->workload, _("Workload"), error)
                   : implied;
  if (chosen < 0)
    return FALSE;
  *workload = chosen;
  if (is_framed && !tw_workload_has_frames(chosen))
    return tw_fail(error, TW_ERROR_USAGE,
                   _("FILE, --overlap and --average belong to --workload spectrum or redraw."));
  if (is_many && (chosen == TW_WORKLOAD_TRANSFORM || chosen == TW_WORKLOAD_REDRAW))
    return tw_fail(error, TW_ERROR_USAGE,
                   _("--batch and --points belong to --workload batch or spectrum."));
  if (arguments->batches && arguments->points)
    return tw_fail(error, TW_ERROR_USAGE, _("Give --batch or --points, not both."));
  return TRUE;
}

static gboolean parse_method(const Arguments *given, TwBenchRequest *request, GError **error) {
  TwSettings settings = tw_default_settings;
  gint64 points = 0, repeats = request->repeats;
  if ((given->threads && !tw_options_set(&settings, "threads", given->threads, error)) ||
      (given->overlap && !tw_options_set(&settings, "overlap", given->overlap, error)) ||
      (given->average && !tw_options_set(&settings, "average", given->average, error)) ||
      (given->points && !tw_number_parse_integer(given->points, _("Points"), 1, TW_BENCH_MAX_POINTS,
                                                 &points, error)) ||
      (given->repeats && !tw_number_parse_integer(given->repeats, _("Repeats"), 1,
                                                  TW_BENCH_MAX_REPEATS, &repeats, error)) ||
      (given->budget && !tw_number_parse(given->budget, _("Time budget"), TW_BENCH_MIN_BUDGET,
                                         TW_BENCH_MAX_BUDGET, &request->budget, error)))
    return FALSE;
  if (settings.average == TW_AVERAGE_QUIET)
    return tw_fail(error, TW_ERROR_USAGE, _("Average: only mean and max can be timed."));
  request->threads = settings.threads;
  request->overlap = settings.overlap;
  request->average = settings.average;
  request->points = points;
  request->repeats = repeats;
  return TRUE;
}

static gboolean parse_request(const Arguments *given, TwBenchRequest *request, GError **error) {
  if (given->batches && !tw_cli_parse_counts(given->batches, _("Batch"), TW_BENCH_MAX_POINTS,
                                             request->batches, error))
    return FALSE;
  if (!parse_workload(given, &request->workload, error))
    return FALSE;
  gboolean is_redraw = request->workload == TW_WORKLOAD_REDRAW;
  if (is_redraw)
    request->budget = REDRAW_BUDGET_S;
  if (is_redraw && !given->algorithms)
    tw_bench_request_use_only(request, tw_bench_method_for_algorithm(TW_ALGORITHM_TUNED));
  const char *usual_sizes = request->batches->len > 1 || is_redraw ? "4096" : "1024,4096";
  return tw_cli_parse_counts(given->sizes ? given->sizes : usual_sizes, "N", TW_MAX_SIZE,
                             request->sizes, error) &&
         (!given->algorithms || parse_algorithms(given->algorithms, request->methods, error)) &&
         parse_method(given, request, error) && parse_devices(given, request->devices, error);
}

static gboolean check_output(const Arguments *arguments, GError **error) {
  const char *path = arguments->output;
  return !path || (tw_output_check_extension(path, tw_bench_extensions, error) &&
                   tw_output_check(path, arguments->from ?: arguments->file, error));
}

static gboolean draws(const Arguments *given) {
  return given->output && tw_picture_can_render(given->output);
}

/* On standard error, and among the report's warnings. */
static void warn_of_unused(const Arguments *given, TwBenchReport *report) {
  gboolean needs_sweep =
      given->plot_index == TW_METRIC_GFLOPS || given->plot_index == TW_METRIC_ERROR;
  const struct {
    const char *name;
    gboolean is_unused;
  } options[] = {
      {"json", given->json && given->output && !tw_output_has_extension(given->output, ".json")},
      {"width", given->width && !draws(given)},
      {"height", given->height && !draws(given)},
      {"plot", given->plot && (!draws(given) || (needs_sweep && report->sweep == TW_SWEEP_NONE))},
      {"no-transfers", given->omits_transfers && !draws(given)},
      {"workload", given->workload && given->from},
      {"points", given->points && given->from},
      {"threads", given->threads && given->from},
      {"overlap", given->overlap && given->from},
      {"average", given->average && given->from},
      {"repeats", given->repeats && given->from},
      {"budget", given->budget && given->from},
      {"kernel", given->kernels && given->from},
      {"peers", given->peers && given->from},
  };
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  g_strv_builder_addv(warnings, (const char **)report->warnings);
  g_autofree const char **of_figure = tw_cli_figure_list_given(&given->typed_figure);
  for (const char **name = of_figure; *name && !draws(given); name++)
    g_strv_builder_add(warnings, tw_cli_warn_of_option(*name));
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (options[i].is_unused)
      g_strv_builder_add(warnings, tw_cli_warn_of_option(options[i].name));
  g_strfreev(report->warnings);
  report->warnings = g_strv_builder_end(warnings);
}

static gboolean emit(TwBenchReport *report, const Arguments *arguments, GError **error) {
  tw_cli_warn_all(arguments->from, report->warnings);
  warn_of_unused(arguments, report);
  const char *path = arguments->output;
  if (!path && !arguments->json) {
    g_autofree char *table = tw_bench_report_to_table(report);
    return tw_cli_print(table, error);
  }
  g_autoptr(TwBenchView) view = tw_bench_view_new();
  tw_bench_view_add_report(view, report);
  view->with_transfers = !arguments->omits_transfers;
  view->shows_every_method = arguments->algorithms != NULL;
  view->shows_roofline = arguments->plot_index == TW_N_METRICS;
  view->metric = view->shows_roofline ? TW_METRIC_TIME : arguments->plot_index;
  TwFigure figure = arguments->figure;
  if (draws(arguments)) {
    TwFigure usual = tw_bench_view_get_figure(view);
    figure.width = figure.width ?: usual.width;
    figure.height = figure.height ?: usual.height;
  }
  g_autoptr(GBytes) content =
      path ? tw_bench_view_export(view, &figure, path, error) : tw_bench_report_to_json(report);
  return content && tw_cli_emit(path, content, arguments->from ?: arguments->file, error);
}

static gboolean check_results(const TwBenchReport *report, GError **error) {
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (result->fault)
      return tw_fail(error, TW_ERROR_DEVICE, _("“%s” is not right at N = %zu: %s"),
                     result->contender.method->label, result->work.size, result->skipped);
    if (result->is_wrong) {
      g_autofree char *who = tw_contender_describe(&result->contender);
      return tw_fail(error, TW_ERROR_DEVICE,
                     _("%s gave a wrong result at N = %zu, so its times do not count."), who,
                     result->work.size);
    }
  }
  return TRUE;
}

/* A script that names a device or a kernel must not take a table without it for success. */
static gboolean check_named_devices(const char *list, const GPtrArray *kernels, GError **error) {
  g_auto(GStrv) items = list ? tw_cli_split_list(list) : NULL;
  for (char **item = items; item && *item; item++)
    if (!tw_device_find(*item, error))
      return FALSE;
  for (guint i = 0; i < kernels->len; i++)
    if (!tw_backend_get_devices(((const TwKernelFile *)kernels->pdata[i])->backend, error))
      return FALSE;
  return TRUE;
}

static void show_progress(double fraction, const char *step, gpointer unused) {
  tw_cli_show_progress(fraction, -1);
}

static gboolean load_kernels(char **paths, TwBenchRequest *request, GError **error) {
  for (char **path = paths; path && *path; path++) {
    g_autoptr(GFile) file = g_file_new_for_path(*path);
    TwKernelFile *kernel = tw_kernel_file_load(file, tw_cli_get_cancellable(), error);
    if (!kernel)
      return FALSE;
    g_ptr_array_add(request->kernels, kernel);
  }
  return TRUE;
}

/* An empty list holds every count. */
static gboolean holds(const GArray *counts, size_t count) {
  for (guint i = 0; i < counts->len; i++)
    if (g_array_index(counts, size_t, i) == count)
      return TRUE;
  return counts->len == 0;
}

static gboolean names_device(const char *list, const TwBenchDevice *device) {
  g_auto(GStrv) items = tw_cli_split_list(list);
  for (char **item = items; *item; item++)
    if (!g_ascii_strcasecmp(g_strstrip(*item), device->id) ||
        !g_ascii_strcasecmp(*item, device->backend))
      return TRUE;
  return FALSE;
}

static gboolean keep_chosen(const Arguments *given, TwBenchReport *report, GError **error) {
  g_autoptr(TwBenchRequest) chosen = tw_bench_request_new();
  if ((given->sizes &&
       !tw_cli_parse_counts(given->sizes, "N", TW_MAX_SIZE, chosen->sizes, error)) ||
      (given->batches && !tw_cli_parse_counts(given->batches, _("Batch"), TW_BENCH_MAX_POINTS,
                                              chosen->batches, error)) ||
      (given->algorithms && !parse_algorithms(given->algorithms, chosen->methods, error)))
    return FALSE;
  for (guint i = report->results->len; i-- > 0;) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    const TwContender *who = &result->contender;
    if (!holds(chosen->sizes, result->work.size) || !holds(chosen->batches, result->work.batch) ||
        (given->backends && !names_device(given->backends, who->device)) ||
        (!who->device->is_peer && !who->method->is_kernel &&
         !g_ptr_array_find(chosen->methods, who->method, NULL)))
      g_ptr_array_remove_index(report->results, i);
  }
  if (report->results->len == 0)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("The benchmark has no such results. Leave out -N, -a, -b or --batch."));
  TwBenchCase pattern = tw_bench_report_get_pattern(report);
  if (pattern.size && pattern.batch)
    report->sweep = TW_SWEEP_NONE;
  return TRUE;
}

static gboolean show_saved(const Arguments *given, GError **error) {
  if (given->file)
    return tw_fail(error, TW_ERROR_USAGE, _("Give FILE or --from, not both."));
  g_autoptr(GFile) file = g_file_new_for_path(given->from);
  g_autoptr(TwBenchReport) report = tw_bench_report_load(file, tw_cli_get_cancellable(), error);
  return report && keep_chosen(given, report, error) && emit(report, given, error);
}

gboolean tw_command_bench(char **argv, GError **error) {
  g_auto(Arguments) arguments = {0};
  g_autoptr(TwBenchRequest) request = tw_bench_request_new();
  GCancellable *cancellable = tw_cli_get_cancellable();
  if (!parse_arguments(argv, &arguments, error) || !check_output(&arguments, error))
    return FALSE;
  if (arguments.from)
    return show_saved(&arguments, error);
  request->measures_limits = TRUE;
  if (!parse_request(&arguments, request, error) ||
      !load_kernels(arguments.kernels, request, error) ||
      (arguments.file && !(request->source = tw_cli_open(arguments.file, error))))
    return FALSE;

  g_autoptr(TwBenchReport) report =
      tw_bench_run(request, &(TwBenchListener){.progress = show_progress}, cancellable, error);
  return report && emit(report, &arguments, error) && check_results(report, error) &&
         check_named_devices(arguments.backends, request->kernels, error);
}
