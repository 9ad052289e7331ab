#include "base/tw-number.h"
#include "base/tw-output.h"
#include "bench/formats/tw-kernel-report.h"
#include "bench/kernel/tw-kernel-check.h"
#include "bench/plots/tw-kernel-plot.h"
#include "cli/tw-cli-figure.h"
#include "cli/tw-cli.h"

#include <glib/gi18n.h>
#include <math.h>

#define USUAL_SIZES "16,64,256,1024,4096"
#define USUAL_POINTS (1 << 20)
#define REPEATS 15
#define BUDGET_S 0.25
#define PICTURE_WIDTH 900

typedef struct {
  char *sizes, *backend, *block, *timeout, *points, *output;
  gboolean json;
  GStrv files;
  TwCliFigure typed_figure;
} Arguments;

static void arguments_clear(Arguments *arguments) {
  char *texts[] = {arguments->sizes,   arguments->backend, arguments->block,
                   arguments->timeout, arguments->points,  arguments->output};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(arguments->files);
  tw_cli_figure_clear(&arguments->typed_figure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static gboolean parse_arguments(char **argv, Arguments *to, GError **error) {
  const GOptionEntry entries[] = {
      {"sizes", 'N', 0, G_OPTION_ARG_STRING, &to->sizes,
       N_("Values of N; 16..4096 doubles from one to the other (16,64,256,1024,4096)"), N_("LIST")},
      {"backend", 'b', 0, G_OPTION_ARG_STRING, &to->backend,
       N_("cuda, opencl or a device such as opencl:1 (the first for the file’s language)"),
       N_("DEVICE")},
      {"block", 0, 0, G_OPTION_ARG_STRING, &to->block,
       N_("Threads in a block (what the file asks for, or N up to 256)"), N_("THREADS")},
      {"timeout", 0, 0, G_OPTION_ARG_STRING, &to->timeout,
       N_("Time after which a call of the kernel is stopped (10)"), N_("SECONDS")},
      {"points", 0, 0, G_OPTION_ARG_STRING, &to->points,
       N_("Points in a timed call, or fewer if the kernel is slow (2^20)"), N_("COUNT")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &to->json, N_("Print JSON instead of a table"), NULL},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output,
       N_("Write a .txt or .json file, or the wrong bins as .png, .svg or .pdf"), N_("FILE")},
      G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new("kernel", "", "", NULL, NULL);
  g_option_group_add_entries(group, entries);
  tw_cli_figure_add_options(&to->typed_figure, group);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  g_autofree char *summary = g_strdup_printf(
      _("Check and time an FFT kernel of your own, in OpenCL C (.cl) or CUDA C (.cu).\n"
        "Kernels to start from are in %s."),
      TW_KERNEL_DIR);
  TwUsage usage = {
      .summary = summary, .group = group, .files = &to->files, .file_is_not_audio = TRUE};
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  static const char *const extensions[] = {".txt", ".json", ".png", ".svg", ".pdf", NULL};
  return !to->output || (tw_output_check_extension(to->output, extensions, error) &&
                         tw_output_check(to->output, to->files[0], error));
}

static gboolean parse_trial(const Arguments *given, TwKernelTrial *trial, int *points,
                            GError **error) {
  int block = 0;
  *trial =
      (TwKernelTrial){.repeats = REPEATS, .budget = BUDGET_S, .timeout = TW_KERNEL_USUAL_TIMEOUT_S};
  if (!tw_cli_parse_count(given->block, _("Block"), TW_KERNEL_MAX_BLOCK, &block, error) ||
      !tw_cli_parse_count(given->points, _("Points"), TW_BENCH_MAX_POINTS, points, error))
    return FALSE;
  trial->block = block;
  return !given->timeout ||
         tw_number_parse(given->timeout, _("Time limit"), 0.01, 86400, &trial->timeout, error);
}

static TwDevice *find_device(const TwKernelFile *file, const char *id, GError **error) {
  if (!id || g_str_equal(id, "auto"))
    id = tw_backend_get_name(file->backend);
  const TwBackend *backend = tw_device_parse_id(id, FALSE, NULL, error);
  if (backend && backend != file->backend)
    g_set_error(error, TW_ERROR, TW_ERROR_USAGE,
                _("“%s” is written for %s, so it cannot run on “%s”. Leave out --backend."),
                file->name, tw_backend_get_label(file->backend), id);
  return backend == file->backend ? tw_device_find(id, error) : NULL;
}

static gboolean draws(const Arguments *arguments) {
  return arguments->output && tw_picture_can_render(arguments->output);
}

static GStrv warn_of_unused(const Arguments *arguments) {
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  g_autofree const char **unused = tw_cli_figure_list_given(&arguments->typed_figure);
  for (const char **name = unused; *name && !draws(arguments); name++)
    g_strv_builder_add(warnings, tw_cli_warn_of_option(*name));
  return g_strv_builder_end(warnings);
}

static GBytes *render(const TwKernelReport *report, TwFigure figure, const char *path,
                      GError **error) {
  TwTheme theme = tw_figure_get_theme(&figure);
  figure.width = PICTURE_WIDTH;
  figure.height = (int)ceil(tw_kernel_results_measure(&theme, figure.width, report->results));
  g_autofree char *caption = g_strdup_printf("%s · %s", report->file->name, report->device->name);
  return tw_figure_render(&figure, tw_kernel_results_draw, report->results, caption, path, error);
}

static gboolean emit(const TwKernelReport *report, const Arguments *arguments,
                     const TwFigure *figure, GError **error) {
  const char *path = arguments->output;
  gboolean is_json =
      tw_cli_choose_format(draws(arguments) ? NULL : path, arguments->json) == TW_REPORT_JSON;
  g_autoptr(GBytes) text =
      is_json ? tw_kernel_report_to_json(report) : tw_kernel_report_to_text(report);
  if (!draws(arguments))
    return tw_cli_emit(path, text, arguments->files[0], error);
  g_autoptr(GBytes) picture = render(report, *figure, path, error);
  return picture && tw_cli_emit(path, picture, arguments->files[0], error) &&
         tw_cli_emit(NULL, text, NULL, error);
}

static gboolean check_sizes(TwKernelFile *file, const TwKernelReport *report, const GArray *sizes,
                            TwKernelTrial trial, size_t points, GError **error) {
  g_autoptr(TwKernelWorker) worker = tw_kernel_worker_new(file, report->device->id);
  for (guint i = 0; i < sizes->len; i++) {
    tw_cli_show_progress((double)i / sizes->len, -1);
    trial.size = g_array_index(sizes, size_t, i);
    trial.batch = MAX(points / trial.size, 1);
    TwKernelResult *result = tw_kernel_check(worker, &trial, tw_cli_get_cancellable(), error);
    if (!result)
      return FALSE;
    g_ptr_array_add(report->results, result);
  }
  return TRUE;
}

static gboolean check_verdicts(const TwKernelReport *report, GError **error) {
  for (guint i = 0; i < report->results->len; i++) {
    const TwKernelResult *result = report->results->pdata[i];
    if (result->verdict != TW_VERDICT_RIGHT)
      return tw_fail(error, TW_ERROR_DEVICE, _("“%s” is not right at N = %zu."), report->file->name,
                     result->size);
  }
  return TRUE;
}

gboolean tw_command_kernel(char **argv, GError **error) {
  g_auto(Arguments) arguments = {0};
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(size_t));
  TwKernelTrial trial;
  TwFigure figure = {0};
  int points = USUAL_POINTS;
  if (!parse_arguments(argv, &arguments, error) ||
      !tw_cli_parse_counts(arguments.sizes ?: USUAL_SIZES, "N", TW_MAX_SIZE, sizes, error) ||
      !parse_trial(&arguments, &trial, &points, error) ||
      !tw_cli_figure_parse(&arguments.typed_figure, &figure, error))
    return FALSE;

  g_autoptr(GFile) path = g_file_new_for_path(arguments.files[0]);
  g_autoptr(TwKernelFile) file = tw_kernel_file_load(path, tw_cli_get_cancellable(), error);
  const TwDevice *device = file ? find_device(file, arguments.backend, error) : NULL;
  if (!device)
    return FALSE;
  g_auto(GStrv) warnings = warn_of_unused(&arguments);
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(g_free);
  TwKernelReport report = {
      .file = file, .device = device, .results = results, .warnings = warnings};
  return check_sizes(file, &report, sizes, trial, points, error) &&
         emit(&report, &arguments, &figure, error) && check_verdicts(&report, error);
}
