#include "bench/tw-bound.h"

#include "base/tw-number.h"

#include <glib/gi18n.h>

#define NEAR_SHARE 0.25
#define CACHED_SHARE 1.15 /* a copy is not quite the best that memory can do */
/* Of input, which with its output fits most processors' caches. */
#define CPU_CACHED_BYTES (8 << 20)

const TwName tw_bound_names[TW_BOUND_UNKNOWN + 1] = {
    /* Translators: what limits a speed. This one is the start of a GPU kernel. */
    {"launch", N_("launch")},     {"memory", N_("memory")},   {"arithmetic", N_("arithmetic")},
    {"transfer", N_("transfer")}, {"latency", N_("latency")},
};

double tw_bound_count_bytes(const TwBenchResult *result) {
  double passes = MAX(result->passes, 1);
  if (!tw_workload_has_frames(result->work.workload))
    return 2 * passes * result->bytes;
  /* Two real frames make one complex transform. The first pass reads samples and the last two give
   * and combine powers, so only what lies between is written and read as transforms. */
  double transforms = 0.5 * result->work.batch * result->work.size * sizeof(TwComplex);
  return result->bytes + 2 * MAX(passes - 2, 0) * transforms;
}

double tw_bound_share(const TwBenchResult *result, TwBound bound) {
  switch (bound) {
  case TW_BOUND_LAUNCH:
    return MIN(MAX(result->launches, 1) * result->limits.launch / result->compute, 1);
  case TW_BOUND_MEMORY:
    return tw_bound_count_bytes(result) / result->limits.bandwidth / result->compute;
  case TW_BOUND_ARITHMETIC:
    return tw_bench_result_flops(result) / result->limits.flops / result->compute;
  default:
    return 1 - result->compute / tw_bench_result_time(result, TRUE);
  }
}

static gboolean is_cached(const TwBenchResult *result) {
  return tw_bound_share(result, TW_BOUND_MEMORY) > CACHED_SHARE ||
         (result->contender.device->kind == TW_DEVICE_CPU && result->bytes <= CPU_CACHED_BYTES);
}

static gboolean beats_the_limit(const TwBenchResult *result) {
  return tw_bench_result_is_ranked(result) && result->limits.flops > 0 &&
         tw_bound_share(result, TW_BOUND_ARITHMETIC) > 1;
}

static TwBound find_nearest(const TwBenchResult *result) {
  TwBound nearest = TW_BOUND_LAUNCH;
  for (TwBound bound = TW_BOUND_MEMORY; bound <= TW_BOUND_ARITHMETIC; bound++) {
    if ((bound != TW_BOUND_MEMORY || !is_cached(result)) &&
        tw_bound_share(result, bound) > tw_bound_share(result, nearest))
      nearest = bound;
  }
  return nearest;
}

TwBound tw_bound_find(const TwBenchResult *result, gboolean with_transfers) {
  if (!tw_bench_result_is_ranked(result))
    return TW_BOUND_UNKNOWN;
  if (with_transfers && tw_bound_share(result, TW_BOUND_TRANSFER) > 0.5)
    return TW_BOUND_TRANSFER;
  if (result->limits.flops == 0 || beats_the_limit(result))
    return TW_BOUND_UNKNOWN;
  TwBound nearest = find_nearest(result);
  return tw_bound_share(result, nearest) >= NEAR_SHARE ? nearest : TW_BOUND_LATENCY;
}

static char *explain_latency(const TwBenchResult *result) {
  if (is_cached(result))
    return g_strdup_printf(
        _("Near no limit: its data is small enough for a cache, and it reaches "
          "%.2g%% of the arithmetic. The time goes on waiting, indices and sines."),
        100 * tw_bound_share(result, TW_BOUND_ARITHMETIC));
  TwBound nearest = find_nearest(result);
  /* Translators: the first value is “launch”, “memory” or “arithmetic”. */
  return g_strdup_printf(_("Near no limit (%s is nearest, at %.2g%%): the work is too little to "
                           "fill the device, or the time goes on waiting, indices and sines."),
                         _(tw_bound_names[nearest].label), 100 * tw_bound_share(result, nearest));
}

char *tw_bound_explain(const TwBenchResult *result, gboolean with_transfers) {
  TwBound bound = tw_bound_find(result, with_transfers);
  double percent = bound < TW_BOUND_LATENCY ? 100 * tw_bound_share(result, bound) : 0;
  g_autofree char *launch = tw_number_format_duration(result->limits.launch);
  switch (bound) {
  case TW_BOUND_TRANSFER:
    return g_strdup_printf(
        _("Bound by transfers: %.0f%% of its time goes on moving data to the device and back."),
        percent);
  case TW_BOUND_LAUNCH:
    return g_strdup_printf(
        _("Bound by launches: one that does nothing takes %s, which explains %.0f%% of the "
          "compute."),
        launch, percent);
  case TW_BOUND_MEMORY:
    return g_strdup_printf(
        _("Bound by memory: it moves data at %.0f%% of a plain copy’s %.0f GB/s."), percent,
        1e-9 * result->limits.bandwidth);
  case TW_BOUND_ARITHMETIC:
    return g_strdup_printf(
        _("Bound by arithmetic: it reaches %.0f%% of the device’s %.0f GFLOP/s."), percent,
        1e-9 * result->limits.flops);
  case TW_BOUND_LATENCY:
    return explain_latency(result);
  default:
    return beats_the_limit(result)
               ? g_strdup(_("Its bound is unknown: it outran the limit that was measured for its "
                            "device. Run it again while the device is otherwise idle."))
               : NULL;
  }
}

char *tw_bound_describe_counts(const TwBenchResult *result) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  if (result->launches)
    g_ptr_array_add(parts, g_strdup_printf(ngettext("%u launch", "%u launches", result->launches),
                                           result->launches));
  if (result->passes)
    g_ptr_array_add(parts, g_strdup_printf(ngettext("%u pass over memory", "%u passes over memory",
                                                    result->passes),
                                           result->passes));
  if (tw_bound_find(result, FALSE) != TW_BOUND_UNKNOWN)
    g_ptr_array_add(parts, g_strdup_printf(_("%.1f%% of the bandwidth · %.1f%% of the arithmetic"),
                                           100 * tw_bound_share(result, TW_BOUND_MEMORY),
                                           100 * tw_bound_share(result, TW_BOUND_ARITHMETIC)));
  g_ptr_array_add(parts, NULL);
  return g_strjoinv(" · ", (char **)parts->pdata);
}
