#include "ui/compare/tw-recordings.h"

#include "bench/formats/tw-bench-file.h"

#define H100_FOLDER "/org/twiddle/Twiddle/compare/h100/"

static gboolean add(GPtrArray *recordings, GFile *file, TwJob *job, GError **error) {
  TwBenchReport *report = tw_bench_report_load(file, tw_job_get_cancellable(job), error);
  if (report)
    g_ptr_array_add(recordings, report);
  return report != NULL;
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

gpointer tw_recordings_load(TwJob *job, gpointer file, GError **error) {
  g_autoptr(GPtrArray) recordings =
      g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_report_unref);
  if (file)
    return add(recordings, file, job, error) ? g_steal_pointer(&recordings) : NULL;
  g_auto(GStrv) names = g_resources_enumerate_children(H100_FOLDER, 0, NULL);
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  for (char **name = names; *name; name++) {
    g_autofree char *uri = g_strconcat("resource://" H100_FOLDER, *name, NULL);
    g_autoptr(GFile) shipped = g_file_new_for_uri(uri);
    if (!add(recordings, shipped, job, error))
      return NULL;
  }
  return g_steal_pointer(&recordings);
}

TwBenchReport *tw_recordings_find_nearest(const GPtrArray *recordings, TwWorkload workload,
                                          TwSweep sweep) {
  TwBenchReport *nearest = NULL;
  int best = -1;
  for (guint i = 0; i < recordings->len; i++) {
    TwBenchReport *report = recordings->pdata[i];
    int score = 4 * (report->workload == workload) + 2 * (report->sweep == sweep) +
                !tw_bench_report_has_awkward_sizes(report);
    if (score > best) {
      best = score;
      nearest = report;
    }
  }
  return nearest;
}
