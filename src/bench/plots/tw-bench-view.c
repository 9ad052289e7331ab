#include "bench/plots/tw-bench-view.h"

#include "base/tw-number.h"
#include "bench/formats/tw-bench-table.h"
#include "bench/tw-bound.h"
#include "bench/tw-crossover.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_metric_names[TW_N_METRICS + 1] = {
    {"time", N_("Time")},
    {"gflops", N_("GFLOP/s")},
    {"error", N_("Error")},
};

TwBenchView *tw_bench_view_new(void) {
  TwBenchView *view = g_atomic_rc_box_new0(TwBenchView);
  view->reports = g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_report_unref);
  view->with_transfers = TRUE;
  return view;
}

TwBenchView *tw_bench_view_ref(TwBenchView *view) {
  return g_atomic_rc_box_acquire(view);
}

static void view_clear(gpointer view) {
  g_ptr_array_unref(((TwBenchView *)view)->reports);
  g_strfreev(((TwBenchView *)view)->toggled);
}

void tw_bench_view_unref(TwBenchView *view) {
  g_atomic_rc_box_release_full(view, view_clear);
}

void tw_bench_view_add_report(TwBenchView *view, TwBenchReport *report) {
  g_ptr_array_add(view->reports, tw_bench_report_ref(report));
  if (!view->baseline)
    view->baseline =
        tw_bench_report_find_fastest(report, &tw_bench_report_at(report, 0)->work, "cpu", TRUE);
}

static void append_sentence(GString *text, char *sentence) {
  g_string_append_printf(text, "%s%s", text->len ? " " : "", sentence);
  g_free(sentence);
}

static char *summarise_report(const TwBenchReport *report, gboolean with_transfers) {
  const TwBenchResult *fastest = NULL, *wrong = NULL;
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    if (result->is_wrong)
      wrong = result;
    else if (!result->skipped && tw_bench_device_transforms(result->contender.device) &&
             (!fastest || tw_bench_result_time(result, with_transfers) <
                              tw_bench_result_time(fastest, with_transfers)))
      fastest = result;
  }

  GString *text = g_string_new(NULL);
  if (fastest && report->sweep == TW_SWEEP_NONE) {
    g_autofree char *who = tw_contender_describe(&fastest->contender);
    g_autofree char *time =
        tw_number_format_duration(tw_bench_result_time(fastest, with_transfers));
    /* Translators: as in “Tuned on CPU is fastest, at 4 µs.” */
    append_sentence(text, g_strdup_printf(_("%s is fastest, at %s."), who, time));
  }
  g_autoptr(GArray) crossovers = tw_crossovers_find(report, with_transfers);
  for (guint i = 0; i < crossovers->len; i++)
    append_sentence(text, tw_crossover_describe(&g_array_index(crossovers, TwCrossover, i), report,
                                                with_transfers));
  if (wrong) {
    g_autofree char *who = tw_contender_describe(&wrong->contender);
    append_sentence(text, g_strdup_printf(_("%s gave a wrong result, which is not ranked."), who));
  }
  return g_string_free(text, FALSE);
}

char *tw_bench_view_summarise(const TwBenchView *view) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < view->reports->len; i++) {
    const TwBenchReport *report = view->reports->pdata[i];
    g_autofree char *sentences = summarise_report(report, view->with_transfers);
    g_autofree char *machine = tw_bench_describe_machine(report);
    if (!*sentences)
      continue;
    if (text->len)
      g_string_append_c(text, '\n');
    if (report->is_recorded || view->reports->len > 1)
      g_string_append_printf(text, "%s: ", machine);
    g_string_append(text, sentences);
  }
  const TwBenchReport *first = view->reports->pdata[0];
  if (text->len && !view->with_transfers && first->workload != TW_WORKLOAD_REDRAW)
    append_sentence(text, g_strdup(_("Transfers are left out.")));
  return g_string_free(text, FALSE);
}

char *tw_bench_view_describe(const TwBenchView *view) {
  g_autofree char *summary = tw_bench_view_summarise(view);
  GString *text = g_string_new(summary);
  const TwBenchReport *report = view->reports->pdata[0];
  const TwBenchResult *fault = NULL;
  for (guint i = 0; i < report->results->len && report->sweep != TW_SWEEP_NONE && !fault; i++)
    fault = tw_bench_report_at(report, i)->fault ? tw_bench_report_at(report, i) : NULL;
  if (fault)
    g_string_append_printf(text, "\n%s, N = %zu: %s", fault->contender.method->label,
                           fault->work.size, fault->skipped);
  for (guint i = 0; i < report->results->len && report->sweep == TW_SWEEP_NONE; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    g_autofree char *who = tw_contender_describe(&result->contender);
    g_autofree char *time =
        tw_number_format_duration(tw_bench_result_time(result, view->with_transfers));
    if (!result->is_wrong)
      g_string_append_printf(text, "\n%s: %s", who, result->skipped ?: time);
    g_autofree char *other = tw_number_format_duration(tw_bench_result_other_time(result));
    if (view->with_transfers && tw_bench_result_other_time(result) > 0)
      g_string_append_printf(text, " (%s: %s)", tw_bench_result_other_label(result), other);
    g_autofree char *bound = tw_bound_explain(result, view->with_transfers);
    if (bound)
      g_string_append_printf(text, ". %s", bound);
  }
  return g_string_free(text, FALSE);
}

static void append_time(GString *text, const char *label, double seconds) {
  g_autofree char *time = tw_number_format_duration(seconds);
  if (seconds > 0)
    g_string_append_printf(text, "\n%s: %s", label, time);
}

char *tw_bench_result_explain(const TwBenchResult *result, gboolean with_transfers) {
  g_autofree char *who = tw_contender_describe(&result->contender);
  g_autofree char *work = tw_bench_describe_case(&result->work);
  if (result->skipped)
    return g_strdup_printf("%s\n%s", who, result->skipped);

  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "%s\n%s\n", who, work);
  for (TwPhase phase = 0; phase < TW_N_PHASES; phase++)
    append_time(text, _(tw_phase_names[phase].label), tw_bench_phase_time(result, phase));
  append_time(text, _("Total by the wall clock"), result->wall);
  append_time(text, _("With the audio resident on the device"), result->resident);
  append_time(text, _("With the audio uploaded each time"), result->uploaded);
  append_time(text, _("Planning and compilation"), result->plan);
  append_time(text, _("First call, not counted"), result->warm_up);
  TwSpread spread = tw_bench_result_spread(result, with_transfers);
  g_autofree char *low = tw_number_format_duration(spread.low);
  g_autofree char *high = tw_number_format_duration(spread.high);
  g_string_append_c(text, '\n');
  g_string_append_printf(
      text,
      ngettext("Middle half of %u run: %s to %s", "Middle half of %u runs: %s to %s", result->runs),
      (unsigned)result->runs, low, high);
  if (isfinite(result->error))
    g_string_append_printf(text, "\n%s: %.1e", _("Error"), result->error);
  g_autofree char *bound = tw_bound_explain(result, with_transfers);
  g_autofree char *counts = tw_bound_describe_counts(result);
  if (bound)
    g_string_append_printf(text, "\n\n%s", bound);
  if (*counts)
    g_string_append_printf(text, "\n%s", counts);
  return g_string_free(text, FALSE);
}

char *tw_bench_describe_machine(const TwBenchReport *report) {
  if (!report->is_recorded)
    return g_strdup(_("This machine"));
  /* Translators: the name of a graphics card or processor. */
  return g_strdup_printf(_("Recorded on %s"), tw_bench_report_get_machine_name(report));
}
