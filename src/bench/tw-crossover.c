#include "bench/tw-crossover.h"

#include <glib/gi18n.h>
#include <math.h>

static double speed_up(const TwCrossover *pair, gboolean with_transfers) {
  return tw_bench_result_time(pair->cpu, with_transfers) /
         tw_bench_result_time(pair->challenger, with_transfers);
}

static int compare_pairs(gconstpointer a, gconstpointer b, gpointer report) {
  size_t first = tw_bench_report_position(report, &((const TwCrossover *)a)->cpu->work);
  size_t second = tw_bench_report_position(report, &((const TwCrossover *)b)->cpu->work);
  return (first > second) - (first < second);
}

/* The cases that both have a result for, smallest first. */
static GArray *list_pairs(const TwBenchReport *report, const TwBenchDevice *device,
                          gboolean with_transfers) {
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(TwCrossover));
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (result->contender.device != device ||
        result != tw_bench_report_find_fastest(report, &result->work, device->id, with_transfers))
      continue;
    TwCrossover pair = {
        .challenger = result,
        .cpu = tw_bench_report_find_fastest(report, &result->work, "cpu", with_transfers),
    };
    if (pair.cpu)
      g_array_append_val(pairs, pair);
  }
  g_array_sort_with_data(pairs, compare_pairs, (gpointer)report);
  return pairs;
}

static TwCrossover judge(const TwCrossover *pairs, guint n_pairs, gboolean with_transfers) {
  guint lead_from = n_pairs, best = 0;
  while (lead_from > 0 && speed_up(&pairs[lead_from - 1], with_transfers) > 1)
    lead_from--;
  for (guint i = 1; i < n_pairs; i++)
    if (speed_up(&pairs[i], with_transfers) > speed_up(&pairs[best], with_transfers))
      best = i;

  TwCrossover verdict = pairs[best];
  if (lead_from == 0) {
    verdict.kind = TW_CROSSOVER_ALWAYS;
  } else if (lead_from < n_pairs) {
    verdict = pairs[lead_from];
    verdict.kind = TW_CROSSOVER_FROM;
  } else {
    gboolean ever_wins = speed_up(&verdict, with_transfers) > 1;
    verdict.kind = ever_wins ? TW_CROSSOVER_SOMETIMES : TW_CROSSOVER_NEVER;
  }
  return verdict;
}

GArray *tw_crossovers_find(const TwBenchReport *report, gboolean with_transfers) {
  GArray *crossovers = g_array_new(FALSE, FALSE, sizeof(TwCrossover));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < report->results->len; i++) {
    TwBenchDevice *device = tw_bench_report_at(report, i)->contender.device;
    if (device->is_peer || g_str_equal(device->id, "cpu") || !g_hash_table_add(seen, device))
      continue;
    g_autoptr(GArray) pairs = list_pairs(report, device, with_transfers);
    if (pairs->len > 0) {
      TwCrossover verdict = judge((const TwCrossover *)pairs->data, pairs->len, with_transfers);
      g_array_append_val(crossovers, verdict);
    }
  }
  return crossovers;
}

char *tw_bench_format_ratio(double ratio) {
  int decimals = ratio >= 10 ? 0 : (int)CLAMP(1 - floor(log10(ratio)), 2, 12);
  return g_strdup_printf("%.*f×", decimals, ratio);
}

static char *describe_lead(const TwCrossover *crossover, const TwBenchReport *report,
                           gboolean with_transfers) {
  const char *device = crossover->challenger->contender.device->label;
  g_autofree char *where = tw_bench_report_describe_position(report, &crossover->cpu->work);
  double ratio = speed_up(crossover, with_transfers);
  g_autofree char *margin = tw_bench_format_ratio(MAX(ratio, 1 / ratio));
  /* The Speed-up column beside a recording may have this machine's CPU as its baseline. */
  if (report->sweep == TW_SWEEP_NONE && report->is_recorded)
    /* Translators: a backend, and a ratio such as “2.5×”. */
    return g_strdup_printf(ratio > 1 ? _("%s is %s as fast as that machine’s CPU.")
                                     : _("%s takes %s as long as that machine’s CPU."),
                           device, margin);
  if (report->sweep == TW_SWEEP_NONE)
    /* Translators: a backend, and a ratio such as “2.5×”. */
    return g_strdup_printf(ratio > 1 ? _("%s is %s as fast as the CPU.")
                                     : _("%s takes %s as long as the CPU."),
                           device, margin);

  switch (crossover->kind) {
  case TW_CROSSOVER_FROM:
    /* Translators: a backend, and a place in the sweep such as “N = 4096”. */
    return g_strdup_printf(_("%s overtakes the CPU from %s."), device, where);
  case TW_CROSSOVER_ALWAYS:
    /* Translators: a backend, a ratio such as “2.5×”, and a place such as “N = 4096”. */
    return g_strdup_printf(_("%s is ahead of the CPU throughout, by up to %s at %s."), device,
                           margin, where);
  case TW_CROSSOVER_SOMETIMES:
    /* Translators: a backend, a ratio such as “2.5×”, and a place such as “N = 4096”. */
    return g_strdup_printf(_("%s does not keep its lead over the CPU, which peaks at %s at %s."),
                           device, margin, where);
  default:
    /* Translators: a backend, a ratio such as “2.5×”, and a place such as “N = 4096”. */
    return g_strdup_printf(
        _("%s does not overtake the CPU here: at best it takes %s as long, at %s."), device, margin,
        where);
  }
}

char *tw_crossover_describe(const TwCrossover *crossover, const TwBenchReport *report,
                            gboolean with_transfers) {
  g_autofree char *lead = describe_lead(crossover, report, with_transfers);
  const TwBenchResult *result = crossover->challenger;
  if (!with_transfers || result->work.workload == TW_WORKLOAD_REDRAW) /* not timed in parts */
    return g_steal_pointer(&lead);
  double percent = 100 * (1 - result->compute / tw_bench_result_time(result, TRUE));
  /* Translators: the first value is a sentence about a backend. */
  return g_strdup_printf(_("%s %.0f%% of its time is transfer."), lead, percent);
}
