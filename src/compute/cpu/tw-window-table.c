#include "compute/cpu/tw-window-table.h"

#include "base/tw-memory.h"
#include "compute/cpu/tw-slices.h"

typedef struct {
  const TwPlanSpec *spec;
  float *table;
} Filling;

static void fill(TwSlice slice, gpointer data) {
  const Filling *job = data;
  size_t length = job->spec->window_length, end = CLAMP(length, slice.first, slice.end);
  tw_window_fill_range(&job->spec->window, length, slice.first, end, job->table);
  memset(job->table + end, 0, (slice.end - end) * sizeof(float));
}

float *tw_window_table_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  float *table = tw_new(float, spec->size, error);
  if (table)
    tw_slices_run(run, spec->size, TW_SLICE_STEPS, fill, &(Filling){spec, table});
  return table;
}
