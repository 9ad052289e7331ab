#include "base/tw-parallel.h"
#include "compute/cpu/tw-isa.h"
#include "compute/cpu/tw-planner.h"
#include "compute/cpu/tw-runner.h"
#include "compute/tw-backend.h"

#include <glib/gi18n.h>

/* Operations a second on one core with AVX2, until a forecast has learnt better. */
static const double core_flops[TW_N_ALGORITHMS] = {
    [TW_ALGORITHM_DFT] = 30e9,
    [TW_ALGORITHM_RADIX2] = 2.5e9,
    [TW_ALGORITHM_RADIX4] = 3.3e9,
    [TW_ALGORITHM_TUNED] = 50e9,
};

/* Threads divide even a single transform, if each gets about this many operations. */
#define THREAD_FLOPS 1e7

static char *read_processor_name(void) {
  g_autofree char *text = NULL;
  g_autoptr(GRegex) regex =
      g_regex_new("^model name\\s*: (.+)$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) &&
      g_regex_match(regex, text, 0, &match))
    return g_match_info_fetch(match, 1);
  return g_strdup(_("Processor"));
}

static gboolean cpu_probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  if (!tw_isa_set_from_environment(error))
    return FALSE;
  g_autofree char *name = read_processor_name();
  tw_backend_add_device(backend, devices, name, TW_DEVICE_CPU, NULL);
  return TRUE;
}

static gboolean cpu_fill_window(TwDevice *device, const TwWindow *window, size_t length,
                                float *coefficients, GError **error) {
  tw_window_fill(window, length, coefficients);
  return TRUE;
}

static gpointer cpu_plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                         GError **error) {
  g_autoptr(TwCpuMethod) method =
      tw_planner_build(spec, &(TwRun){.cancellable = cancellable}, error);
  if (!method || g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  return tw_runner_new(g_steal_pointer(&method), spec);
}

static double cpu_forecast(const TwDevice *device, const TwCost *cost, unsigned threads) {
  double n_tasks = MAX((double)cost->n_transforms, cost->flops / THREAD_FLOPS);
  return cost->flops / core_flops[cost->algorithm] /
         tw_parallel_workers(threads, MIN(n_tasks, TW_MAX_THREADS));
}

const TwBackend tw_cpu_backend = {
    .name = "cpu",
    .label = "CPU",
    .probe = cpu_probe,
    .fill_window = cpu_fill_window,
    .plan = cpu_plan,
    .transform = tw_runner_transform,
    .power = tw_runner_power,
    .free_plan = tw_runner_free,
    .count_scratch = tw_runner_count_scratch,
    .forecast = cpu_forecast,
};
