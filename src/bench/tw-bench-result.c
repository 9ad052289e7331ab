#include "bench/tw-bench-result.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_workload_names[TW_N_WORKLOADS + 1] = {
    {"transform", N_("One transform")},
    {"batch", N_("Batch")},
    {"spectrum", N_("Spectrum")},
    /* Translators: a noun. The work of drawing the plots again after a change of a setting. */
    {"redraw", N_("Redraw")},
};

const TwName tw_phase_names[TW_N_PHASES + 1] = {
    {"upload", N_("Upload")},
    {"compute", N_("Compute")},
    {"download", N_("Download")},
};

gboolean tw_bench_case_equal(const TwBenchCase *a, const TwBenchCase *b) {
  return a->workload == b->workload && a->size == b->size && a->batch == b->batch;
}

TwBenchResult *tw_bench_result_new(const TwContender *contender, const TwBenchCase *work) {
  TwBenchResult result = {.contender = *contender, .work = *work, .error = NAN};
  tw_bench_device_ref(contender->device);
  return g_atomic_rc_box_dup(sizeof result, &result);
}

TwBenchResult *tw_bench_result_ref(TwBenchResult *result) {
  return g_atomic_rc_box_acquire(result);
}

static void result_clear(gpointer data) {
  TwBenchResult *result = data;
  tw_bench_device_unref(result->contender.device);
  g_free(result->fault);
  g_free(result->skipped);
}

void tw_bench_result_unref(TwBenchResult *result) {
  g_atomic_rc_box_release_full(result, result_clear);
}

void tw_bench_result_set_times(TwBenchResult *result, const TwBenchTimes *times) {
  result->upload = times->upload;
  result->compute = times->compute;
  result->download = times->download;
  result->compute_spread = times->compute_spread;
  result->total_spread = times->total_spread;
  result->wall = times->wall;
  result->runs = times->runs;
}

gboolean tw_bench_result_is_ranked(const TwBenchResult *result) {
  return result->runs > 0 && !result->is_wrong;
}

double tw_bench_result_time(const TwBenchResult *result, gboolean with_transfers) {
  return with_transfers ? result->upload + result->compute + result->download : result->compute;
}

double tw_bench_phase_time(const TwBenchResult *result, TwPhase phase) {
  const double times[TW_N_PHASES] = {result->upload, result->compute, result->download};
  return times[phase];
}

TwSpread tw_bench_result_spread(const TwBenchResult *result, gboolean with_transfers) {
  return with_transfers ? result->total_spread : result->compute_spread;
}

double tw_bench_result_other_time(const TwBenchResult *result) {
  if (!tw_bench_result_is_ranked(result))
    return 0;
  return result->work.workload == TW_WORKLOAD_REDRAW ? result->uploaded : result->resident;
}

const char *tw_bench_result_other_label(const TwBenchResult *result) {
  /* Translators: the audio is sent to the device each time, or is kept in its memory. */
  return result->work.workload == TW_WORKLOAD_REDRAW ? _("if uploaded") : _("if resident");
}

double tw_bench_flops(TwAlgorithm algorithm, const TwBenchCase *work) {
  double factor = tw_workload_has_frames(work->workload) ? 0.5 : 1;
  return factor * tw_algorithm_flops(algorithm, work->size) * work->batch;
}

double tw_bench_result_flops(const TwBenchResult *result) {
  if (!tw_bench_device_transforms(result->contender.device))
    return 0;
  return result->operations ?: tw_bench_flops(result->contender.method->algorithm, &result->work);
}

double tw_bench_result_gflops(const TwBenchResult *result, gboolean with_transfers) {
  return 1e-9 * tw_bench_result_flops(result) / tw_bench_result_time(result, with_transfers);
}
