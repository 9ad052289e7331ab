#include "document/live/tw-rolling-timeline.h"

#include "base/tw-clock.h"

#include <math.h>

#define NEW_BUDGET_S 0.05
#define OLD_BUDGET_S 0.004 /* for columns from before a change of the settings */
#define STEADY_DB 4.0      /* the colours' scale lets smaller changes pass */

/* Column c of the take holds the frames from c·depth on, and frame f begins at f·hop. */
typedef struct {
  TwSource *source;
  TwSettings settings;
  gint64 hop, depth;
  int n_rows;
} Grid;

void tw_rolling_timeline_clear(TwRollingTimeline *self) {
  g_clear_pointer(&self->waveform, g_free);
  g_clear_pointer(&self->spectrogram, tw_spectrogram_unref);
}

static gboolean roll_waveform(TwRollingTimeline *self, TwSource *source, int channel,
                              TwRollingView view, const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(source);
  gint64 width = MAX(1, view.frames / view.n_columns), end = (info->offset + info->frames) / width;
  gint64 first = MAX((gint64)tw_divide_up(info->offset, width), end - view.frames / width - 1);
  if (first >= end)
    return TRUE;
  g_autofree TwWaveform *next = tw_waveform_new(
      info, channel, (TwSpan){first * width - info->offset, (end - first) * width}, end - first);
  size_t column_size = next->n_traces * sizeof(TwExtent);

  const TwWaveform *old = self->waveform;
  gint64 n_dropped = first - self->waveform_start / width, n_kept = 0;
  if (old && old->channel == channel && old->span.count == old->n_columns * width &&
      n_dropped >= 0 && n_dropped < old->n_columns) {
    n_kept = old->n_columns - n_dropped;
    memcpy(next->extents, old->extents + n_dropped * old->n_traces, n_kept * column_size);
  }
  gint64 n_new = next->n_columns - n_kept;
  if (n_new > 0) {
    g_autofree TwWaveform *fresh = tw_waveform_new(
        info, channel, (TwSpan){next->span.start + n_kept * width, n_new * width}, n_new);
    if (!tw_waveform_fill(fresh, source, monitor, error))
      return FALSE;
    memcpy(next->extents + n_kept * next->n_traces, fresh->extents, n_new * column_size);
  }
  next->n_filled = next->n_columns;
  for (int i = 0; i < next->n_columns * next->n_traces; i++)
    next->peak = MAX(next->peak, MAX(next->extents[i].high, -next->extents[i].low));
  g_free(self->waveform);
  self->waveform = g_steal_pointer(&next);
  self->waveform_start = first * width;
  return TRUE;
}

static TwSpectrogram *new_columns(const Grid *grid, gint64 first, gint64 count, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(grid->source);
  TwSettings settings = grid->settings;
  settings.start = (first * grid->depth * grid->hop - info->offset) / info->sample_rate;
  settings.duration = ((count * grid->depth - 1) * grid->hop + settings.size) / info->sample_rate;
  return tw_spectrogram_new(grid->source, &settings, (int)count, grid->n_rows, error);
}

static guint8 *get_state(const TwSpectrogram *spectrogram, int trace, gint64 column) {
  return &spectrogram->states[trace * spectrogram->n_columns + column];
}

/* No column's state ends up better than `best`. */
static void copy_columns(TwSpectrogram *to, gint64 to_column, const TwSpectrogram *from,
                         gint64 from_column, gint64 count, TwColumnState best) {
  for (int trace = 0; trace < to->origin.n_traces && count > 0; trace++) {
    memcpy(tw_spectrogram_get_column(to, trace, (int)to_column),
           tw_spectrogram_get_column(from, trace, (int)from_column),
           count * to->n_rows * sizeof(float));
    for (gint64 i = 0; i < count; i++)
      *get_state(to, trace, to_column + i) = MIN(*get_state(from, trace, from_column + i), best);
  }
}

static gboolean have_same_cells(const TwSpectrogram *a, const TwSpectrogram *b) {
  return a->origin.n_traces == b->origin.n_traces && a->n_rows == b->n_rows &&
         a->origin.settings.size == b->origin.settings.size && a->grid.hop == b->grid.hop &&
         a->grid.count / a->n_columns == b->grid.count / b->n_columns &&
         memcmp(a->row_edges, b->row_edges, (a->n_rows + 1) * sizeof *a->row_edges) == 0;
}

/* Works out the newest run of columns that are not exact, as far as the budget goes. */
static gboolean fill_newest(TwRollingTimeline *self, const Grid *grid, TwSpectrogram *next,
                            gint64 first_column, gint64 most, double budget,
                            const TwMonitor *monitor, GError **error) {
  gint64 end = next->n_columns;
  while (end > 0 && *get_state(next, 0, end - 1) == TW_COLUMN_EXACT)
    end--;
  most = MIN(most, MAX(1, tw_pace_count_affordable(&self->pace, budget) / grid->depth));
  gint64 start = end;
  while (start > 0 && end - start < most && *get_state(next, 0, start - 1) != TW_COLUMN_EXACT)
    start--;
  if (start == end)
    return TRUE;

  double started = tw_clock_now();
  g_autoptr(TwSpectrogram) fresh = new_columns(grid, first_column + start, end - start, error);
  if (!fresh)
    return FALSE;
  /* Where even one column is too much, some of its frames must do. */
  gboolean is_thinned = self->pace.seconds_a_frame * grid->depth > NEW_BUDGET_S;
  if (!(is_thinned ? tw_spectrogram_fill_draft : tw_spectrogram_fill)(fresh, grid->source, monitor,
                                                                      error))
    return FALSE;
  if (!fresh->origin.is_draft)
    tw_pace_note(&self->pace, fresh->grid.count, started);
  copy_columns(next, start, fresh, 0, end - start, TW_COLUMN_EXACT);
  return TRUE;
}

/* A column that was skipped shows the next one that was not. Returns whether there were any. */
static gboolean stand_in(TwSpectrogram *next, gint64 first_new) {
  for (gint64 column = next->n_columns - 2; column >= first_new; column--)
    if (*get_state(next, 0, column) == TW_COLUMN_EMPTY)
      copy_columns(next, column, next, column + 1, 1, TW_COLUMN_DRAFT);
  return first_new < next->n_columns && *get_state(next, 0, first_new) != TW_COLUMN_EXACT;
}

static void fit_levels(TwSpectrogram *next, const TwSpectrogram *old) {
  size_t n_columns = (size_t)next->origin.n_traces * next->n_columns;
  for (size_t column = 0; column < n_columns; column++)
    for (int row = 0; next->states[column] == TW_COLUMN_EMPTY && row < next->n_rows; row++)
      next->db[column * next->n_rows + row] = TW_SILENCE_DB;
  tw_spectrogram_find_floor_and_peak(next);
  if (old && fabs(next->floor_db - old->floor_db) < STEADY_DB)
    next->floor_db = old->floor_db;
  if (old && next->peak_db < old->peak_db && next->peak_db > old->peak_db - STEADY_DB)
    next->peak_db = old->peak_db;
}

static gboolean roll_spectrogram(TwRollingTimeline *self, const Grid *grid, gboolean is_stale,
                                 gint64 view_frames, const TwMonitor *monitor, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(grid->source);
  gint64 width = grid->depth * grid->hop;
  gint64 end = (info->offset + info->frames - (gint64)grid->settings.size + grid->hop) / width;
  gint64 first = MAX((gint64)tw_divide_up(info->offset, width), end - view_frames / width - 1);
  g_autoptr(TwSpectrogram) old = g_steal_pointer(&self->spectrogram);
  if (first >= end)
    return TRUE;
  g_autoptr(TwSpectrogram) next = new_columns(grid, first, end - first, error);
  if (!next)
    return FALSE;

  gint64 first_new = next->n_columns - 1;
  if (old && have_same_cells(old, next)) {
    gint64 from = MAX(first, self->first_column), old_end = self->first_column + old->n_columns;
    copy_columns(next, from - first, old, from - self->first_column, old_end - from,
                 is_stale ? TW_COLUMN_DRAFT : TW_COLUMN_EXACT);
    first_new = MAX(old_end - first, 0);
  }
  if (!fill_newest(self, grid, next, first, next->n_columns - first_new, NEW_BUDGET_S, monitor,
                   error))
    return FALSE;
  gboolean has_time = self->pace.seconds_a_frame * grid->depth < NEW_BUDGET_S / 2;
  self->has_skipped = stand_in(next, first_new);
  if (has_time && !self->has_skipped &&
      !fill_newest(self, grid, next, first, next->n_columns, OLD_BUDGET_S, monitor, error))
    return FALSE;
  fit_levels(next, old);
  self->spectrogram = g_steal_pointer(&next);
  self->first_column = first;
  return TRUE;
}

gboolean tw_rolling_timeline_step(TwRollingTimeline *self, TwSource *source,
                                  const TwSettings *settings, TwResults stale, TwRollingView view,
                                  const TwMonitor *monitor, GError **error) {
  Grid grid = {.source = source,
               .settings = tw_spectrogram_fit_view(settings, tw_source_get_info(source),
                                                   (TwSpan){0, view.frames}, view.n_columns),
               .n_rows = view.n_rows};
  grid.hop = (gint64)tw_settings_get_hop(&grid.settings);
  grid.depth = MAX(1, view.frames / view.n_columns / grid.hop);
  self->has_skipped = FALSE;
  return roll_waveform(self, source, settings->channel, view, monitor, error) &&
         roll_spectrogram(self, &grid, (stale & TW_RESULT_SPECTROGRAM) != 0, view.frames, monitor,
                          error);
}
