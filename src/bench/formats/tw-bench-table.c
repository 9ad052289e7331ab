#include "bench/formats/tw-bench-table.h"

#include "base/tw-number.h"
#include "bench/tw-bound.h"
#include "bench/tw-crossover.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
  COLUMN_WHO,
  COLUMN_UPLOAD,
  COLUMN_COMPUTE,
  COLUMN_SPREAD,
  COLUMN_DOWNLOAD,
  COLUMN_TOTAL,
  COLUMN_WALL,
  COLUMN_STREAM,
  COLUMN_PLAN,
  COLUMN_RUNS,
  COLUMN_ERROR,
  COLUMN_BOUND,
  COLUMN_NOTE,
  N_COLUMNS,
};

char *tw_bench_describe_case(const TwBenchCase *work) {
  g_autofree char *what = NULL;
  if (work->workload == TW_WORKLOAD_TRANSFORM || work->workload == TW_WORKLOAD_REDRAW ||
      !work->batch)
    what = g_strdup(_(tw_workload_names[work->workload].label));
  else
    what = g_strdup_printf(
        work->workload == TW_WORKLOAD_BATCH
            ? ngettext("Batch of %zu transform", "Batch of %zu transforms", work->batch)
            : ngettext("Spectrum of %zu frame", "Spectrum of %zu frames", work->batch),
        work->batch);
  return !work->size ? g_steal_pointer(&what) : g_strdup_printf("%s, N = %zu", what, work->size);
}

char *tw_bench_describe_origin(const TwBenchReport *report) {
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "%s · float32 · ", report->machine.processor);
  g_string_append_printf(text, ngettext("%u thread", "%u threads", report->threads),
                         (unsigned)report->threads);
  if (tw_workload_has_frames(report->workload)) {
    g_string_append_printf(text, " · %s · ", *report->audio ? report->audio : _("random data"));
    g_string_append_printf(text, _("%g%% overlap"), report->overlap);
  }
  g_string_append_printf(text, " · %.*s", (int)strcspn(report->date, "Tt "), report->date);
  return g_string_free(text, FALSE);
}

/* Whether that result is a peer's, for the same case on the same kind of hardware. */
static gboolean is_rival(const TwBenchResult *peer, const TwBenchResult *ours) {
  const TwBenchDevice *theirs = peer->contender.device, *own = ours->contender.device;
  return theirs->is_peer && !own->is_peer && theirs->kind == own->kind &&
         tw_bench_case_equal(&peer->work, &ours->work) && tw_bench_result_is_ranked(peer) &&
         tw_bench_result_is_ranked(ours);
}

static char *describe_ratios(const TwBenchReport *report, const TwBenchResult *result) {
  GString *text = g_string_new(result->is_wrong ? _("WRONG RESULT") : "");
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *peer = tw_bench_report_at(report, i);
    if (is_rival(peer, result)) {
      g_autofree char *ratio = tw_bench_format_ratio(peer->compute / result->compute);
      g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", ratio,
                             peer->contender.device->label);
    }
  }
  return g_string_free(text, FALSE);
}

static char *format_time(double seconds) {
  return seconds > 0 ? tw_number_format_duration(seconds) : g_strdup("–");
}

static char *describe_bound(const TwBenchResult *result) {
  TwBound bound = tw_bound_find(result, TRUE);
  if (bound >= TW_BOUND_LATENCY)
    return g_strdup(bound == TW_BOUND_UNKNOWN ? "–" : _(tw_bound_names[bound].label));
  return g_strdup_printf("%s %.0f%%", _(tw_bound_names[bound].label),
                         100 * tw_bound_share(result, bound));
}

char *tw_bench_describe_skip(const TwBenchResult *result) {
  if (!result->fault)
    return g_strdup_printf(_("Skipped: %s"), result->skipped);
  return tw_kernel_describe_verdict(result->fault->verdict, result->fault->diagnosis);
}

static GStrv describe_row(const TwBenchReport *report, const TwBenchResult *result) {
  GStrv cells = g_new0(char *, N_COLUMNS + 1);
  cells[COLUMN_WHO] = tw_contender_describe(&result->contender);
  if (result->skipped) {
    cells[COLUMN_WHO + 1] = tw_bench_describe_skip(result);
    return cells;
  }
  TwSpread spread = result->compute_spread;
  cells[COLUMN_UPLOAD] = format_time(result->upload);
  cells[COLUMN_COMPUTE] = format_time(result->compute);
  cells[COLUMN_SPREAD] =
      g_strdup_printf("±%.0f%%", 50 * (spread.high - spread.low) / result->compute);
  cells[COLUMN_DOWNLOAD] = format_time(result->download);
  cells[COLUMN_TOTAL] = format_time(tw_bench_result_time(result, TRUE));
  cells[COLUMN_WALL] = format_time(result->wall);
  cells[COLUMN_STREAM] = g_strdup_printf("%.3g", 1e-9 * result->bytes / result->overlapped);
  cells[COLUMN_PLAN] = format_time(result->plan);
  cells[COLUMN_RUNS] = g_strdup_printf("%u", (unsigned)result->runs);
  cells[COLUMN_ERROR] =
      isfinite(result->error) ? g_strdup_printf("%.1e", result->error) : g_strdup("–");
  cells[COLUMN_BOUND] = describe_bound(result);
  cells[COLUMN_NOTE] = describe_ratios(report, result);
  return cells;
}

static GStrv describe_other_way(const TwBenchResult *result) {
  GStrv cells = g_new0(char *, N_COLUMNS + 1);
  cells[COLUMN_WHO] = g_strconcat("  ", tw_bench_result_other_label(result), NULL);
  for (int column = COLUMN_WHO + 1; column < N_COLUMNS; column++)
    cells[column] =
        column == COLUMN_WALL ? format_time(tw_bench_result_other_time(result)) : g_strdup("");
  return cells;
}

static GStrv describe_header(void) {
  const char *titles[N_COLUMNS + 1] = {
      "",
      _("Upload"),
      _("Compute"),
      "",
      _("Download"),
      _("Total"),
      /* Translators: time by the wall clock. */
      _("Wall"),
      "GB/s",
      _("Plan"),
      _("Runs"),
      _("Error"),
      /* Translators: a noun; what limits the speed. */
      _("Bound"),
      "",
  };
  return g_strdupv((GStrv)titles);
}

/* A row's last cell may be a long note, so it does not count towards its column's width. */
static void append_aligned(GString *text, const GPtrArray *rows) {
  long widths[N_COLUMNS] = {0};
  for (guint i = 0; i < rows->len; i++) {
    GStrv cells = rows->pdata[i];
    for (int column = 0; cells[column] && cells[column + 1]; column++)
      widths[column] = MAX(widths[column], g_utf8_strlen(cells[column], -1));
  }
  for (guint i = 0; i < rows->len; i++) {
    GStrv cells = rows->pdata[i];
    g_autoptr(GString) line = g_string_new(NULL);
    for (int column = 0; cells[column]; column++) {
      int gap = cells[column + 1] ? widths[column] - g_utf8_strlen(cells[column], -1) : 0;
      int before = column == COLUMN_WHO ? 0 : gap;
      g_string_append_printf(line, "%*s%s%*s  ", before, "", cells[column], gap - before, "");
    }
    g_string_append_printf(text, "%s\n", g_strchomp(line->str));
  }
}

static GStrv new_title_row(const char *title) {
  return g_strdupv((char *[]){(char *)title, NULL});
}

static void append_results(GString *text, const TwBenchReport *report) {
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  const TwBenchResult *previous = NULL;
  g_ptr_array_add(rows, describe_header());
  for (guint i = 0; i < report->results->len; i++) {
    const TwBenchResult *result = tw_bench_report_at(report, i);
    /* The list of devices has said why, but a person's own kernel must not seem to be forgotten. */
    if (result->contender.device->missing && !result->contender.method->is_kernel)
      continue;
    if (!previous || !tw_bench_case_equal(&previous->work, &result->work)) {
      g_autofree char *title = tw_bench_describe_case(&result->work);
      if (previous)
        g_ptr_array_add(rows, new_title_row(""));
      g_ptr_array_add(rows, new_title_row(title));
    }
    g_ptr_array_add(rows, describe_row(report, result));
    if (tw_bench_result_other_time(result) > 0)
      g_ptr_array_add(rows, describe_other_way(result));
    previous = result;
  }
  if (previous)
    append_aligned(g_string_append_c(text, '\n'), rows);
}

static void append_devices(GString *text, const TwBenchReport *report) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < report->results->len; i++) {
    TwBenchDevice *device = tw_bench_report_at(report, i)->contender.device;
    if (g_hash_table_add(seen, device))
      g_string_append_printf(text, "%s: %s\n", device->label,
                             device->missing ? device->missing : device->name);
  }
}

static void append_mean_ratio(GString *text, const TwBenchReport *report, const TwContender *ours,
                              const TwContender *peer, guint n_contenders) {
  double log_sum = 0, lowest = INFINITY;
  guint count = 0;
  for (guint first = 0; first < report->results->len; first += n_contenders) {
    const TwBenchResult *own = NULL, *theirs = NULL;
    for (guint i = first; i < MIN(first + n_contenders, report->results->len); i++) {
      const TwBenchResult *result = tw_bench_report_at(report, i);
      own = tw_contender_equal(&result->contender, ours) ? result : own;
      theirs = tw_contender_equal(&result->contender, peer) ? result : theirs;
    }
    if (own && theirs && is_rival(theirs, own)) {
      log_sum += log(theirs->compute / own->compute);
      lowest = MIN(lowest, theirs->compute / own->compute);
      count++;
    }
  }
  if (count < 2 || ours->method->algorithm != TW_ALGORITHM_TUNED)
    return;
  g_autofree char *who = tw_contender_describe(ours);
  g_autofree char *mean = tw_bench_format_ratio(exp(log_sum / count));
  g_autofree char *least = tw_bench_format_ratio(lowest);
  /* Translators: as in “Tuned on CPU computes 1.3× as fast as FFTW …, and 0.9× at worst.” */
  g_string_append_printf(text,
                         _("%s computes %s as fast as %s in the geometric mean, and %s at worst."),
                         who, mean, peer->device->label, least);
  g_string_append_c(text, '\n');
}

static const TwContender *contender_at(const TwBenchReport *report, guint index) {
  return &tw_bench_report_at(report, index)->contender;
}

static void append_verdicts(GString *text, const TwBenchReport *report) {
  guint n_contenders = 1;
  while (n_contenders < report->results->len &&
         !tw_contender_equal(contender_at(report, n_contenders), contender_at(report, 0)))
    n_contenders++;
  for (guint ours = 0; ours < n_contenders; ours++)
    for (guint peer = 0; peer < n_contenders; peer++)
      append_mean_ratio(text, report, contender_at(report, ours), contender_at(report, peer),
                        n_contenders);

  g_autoptr(GArray) crossovers = tw_crossovers_find(report, TRUE);
  for (guint i = 0; i < crossovers->len; i++) {
    g_autofree char *sentence =
        tw_crossover_describe(&g_array_index(crossovers, TwCrossover, i), report, TRUE);
    g_string_append_printf(text, "%s\n", sentence);
  }
}

char *tw_bench_report_to_table(const TwBenchReport *report) {
  g_autofree char *origin = tw_bench_describe_origin(report);
  GString *text = g_string_append_c(g_string_new(origin), '\n');
  append_devices(text, report);
  append_results(text, report);
  g_autoptr(GString) verdicts = g_string_new(NULL);
  append_verdicts(verdicts, report);
  if (verdicts->len)
    g_string_append_printf(text, "\n%s", verdicts->str);
  return g_string_free(text, FALSE);
}
