#include "analysis/tw-waveform.h"

#include "base/tw-vectorise.h"

#include <math.h>

enum {
  CHUNK_SAMPLES = 1 << 16,
  LANES = 32
};

struct TwWaveformFilling {
  TwWaveform *waveform;
  gint64 n_taken[]; /* samples of each column */
};

static size_t size_of(int n_columns, int n_traces) {
  return sizeof(TwWaveform) + sizeof(TwExtent) * n_columns * n_traces;
}

TwWaveform *tw_waveform_new(const TwSourceInfo *info, int channel, TwSpan span, int most_columns) {
  int n_traces = channel == TW_CHANNEL_ALL ? info->channels : 1;
  int n_columns = (int)MIN(most_columns, span.count);
  TwWaveform *waveform = g_malloc(size_of(n_columns, n_traces));
  *waveform = (TwWaveform){.span = span,
                           .sample_rate = info->sample_rate,
                           .channel = channel,
                           .n_traces = n_traces,
                           .n_columns = n_columns};
  for (int i = 0; i < n_columns * n_traces; i++)
    waveform->extents[i] = (TwExtent){INFINITY, -INFINITY};
  return waveform;
}

TwWaveform *tw_waveform_copy(const TwWaveform *waveform) {
  return g_memdup2(waveform, size_of(waveform->n_columns, waveform->n_traces));
}

static TwExtent join(TwExtent a, TwExtent b) {
  return (TwExtent){MIN(a.low, b.low), MAX(a.high, b.high)};
}

/* Separate lanes let the compiler vectorise what it may not reorder. */
TW_WIDEST_VECTORS static TwExtent find_extent(const float *samples, size_t count) {
  float lows[LANES], highs[LANES];
  for (int lane = 0; lane < LANES; lane++)
    lows[lane] = highs[lane] = samples[0];
  size_t i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES)
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++) {
      const float *own = samples + i + lane;
      float a = own[0], b = own[LANES], c = own[2 * LANES], d = own[3 * LANES];
      float low_ab = MIN(a, b), low_cd = MIN(c, d), high_ab = MAX(a, b), high_cd = MAX(c, d);
      float low = MIN(low_ab, low_cd), high = MAX(high_ab, high_cd);
      lows[lane] = MIN(lows[lane], low);
      highs[lane] = MAX(highs[lane], high);
    }
  TwExtent extent = {lows[0], highs[0]};
  for (int lane = 1; i > 0 && lane < LANES; lane++)
    extent = join(extent, (TwExtent){lows[lane], highs[lane]});
  for (; i < count; i++)
    extent = join(extent, (TwExtent){samples[i], samples[i]});
  return extent;
}

TwWaveformFilling *tw_waveform_filling_new(TwWaveform *waveform) {
  TwWaveformFilling *filling = g_malloc0(sizeof *filling + waveform->n_columns * sizeof(gint64));
  filling->waveform = waveform;
  return filling;
}

static gboolean is_complete(const TwWaveformFilling *filling, int column) {
  const TwWaveform *waveform = filling->waveform;
  return filling->n_taken[column] ==
         tw_waveform_get_edge(waveform, column + 1) - tw_waveform_get_edge(waveform, column);
}

static void add_to_column(TwWaveformFilling *filling, int column, const TwExtent *extents,
                          gint64 n_samples) {
  TwWaveform *waveform = filling->waveform;
  TwExtent *kept = waveform->extents + column * waveform->n_traces;
  for (int trace = 0; trace < waveform->n_traces; trace++) {
    kept[trace] = join(kept[trace], extents[trace]);
    waveform->peak = MAX(waveform->peak, MAX(kept[trace].high, -kept[trace].low));
  }
  filling->n_taken[column] += n_samples;
  while (waveform->n_filled < waveform->n_columns && is_complete(filling, waveform->n_filled))
    waveform->n_filled++;
}

void tw_waveform_filling_take(TwWaveformFilling *filling, const TwTraces *traces, size_t offset,
                              TwSpan span, GMutex *lock) {
  const TwWaveform *waveform = filling->waveform;
  g_autofree TwExtent *extents = g_new(TwExtent, waveform->n_traces);
  int column = (int)(((span.start - waveform->span.start + 1) * waveform->n_columns - 1) /
                     waveform->span.count);
  for (gint64 done = 0, count; done < span.count; done += count, column++) {
    count = MIN(tw_waveform_get_edge(waveform, column + 1) - span.start, span.count) - done;
    for (int trace = 0; trace < waveform->n_traces; trace++)
      extents[trace] = find_extent(tw_traces_get_samples(traces, trace) + offset + done, count);
    g_autoptr(GMutexLocker) locker = lock ? g_mutex_locker_new(lock) : NULL;
    add_to_column(filling, column, extents, count);
  }
}

gboolean tw_waveform_fill(TwWaveform *waveform, TwSource *source, const TwMonitor *monitor,
                          GError **error) {
  gint64 capacity = CHUNK_SAMPLES / waveform->n_traces,
         end = waveform->span.start + waveform->span.count;
  g_autoptr(TwTraces) traces = tw_traces_new(source, waveform->channel, capacity, error);
  if (!traces)
    return FALSE;
  g_autoptr(TwWaveformFilling) filling = tw_waveform_filling_new(waveform);
  for (TwSpan chunk = {waveform->span.start, 0}; chunk.start < end; chunk.start += chunk.count) {
    chunk.count = MIN(capacity, end - chunk.start);
    if (g_cancellable_set_error_if_cancelled(monitor->cancellable, error) ||
        !tw_traces_read(traces, chunk, 0, monitor->cancellable, error))
      return FALSE;
    tw_waveform_filling_take(filling, traces, 0, chunk, NULL);
    tw_monitor_report(monitor, (double)waveform->n_filled / waveform->n_columns, -1);
  }
  return TRUE;
}
