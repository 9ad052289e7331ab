#include "compute/cpu/tw-window-table.h"

#include "base/tw-memory.h"
#include "compute/cpu/tw-ranges.h"

typedef struct {
  const TwPlanSpec *spec;
  float *table;
} Filling;

static void fill(TwRange range, gpointer data) {
  const Filling *job = data;
  size_t length = job->spec->window_length, end = CLAMP(length, range.first, range.end);
  tw_window_fill_range(&job->spec->window, length, range.first, end, job->table);
  memset(job->table + end, 0, (range.end - end) * sizeof(float));
}

float *tw_window_table_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  float *table = tw_new(float, spec->size, error);
  if (table)
    tw_for_each_range(run, spec->size, TW_RANGE_STEPS, fill,
                      &(Filling){.spec = spec, .table = table});
  return table;
}
