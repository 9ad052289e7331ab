#include "analysis/tw-waveform.h"

#include "analysis/tw-traces.h"

#include <math.h>

enum {
  CHUNK_SAMPLES = 1 << 16,
  LANES = 16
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

/* Separate lanes let the compiler vectorise what it may not reorder. */
static void widen(TwExtent *extent, const float *samples, size_t count) {
  float lows[LANES], highs[LANES];
  for (int lane = 0; lane < LANES; lane++)
    lows[lane] = highs[lane] = samples[0];
  size_t i = 0;
  for (; i + LANES <= count; i += LANES)
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++) {
      lows[lane] = MIN(lows[lane], samples[i + lane]);
      highs[lane] = MAX(highs[lane], samples[i + lane]);
    }
  for (int lane = 0; lane < LANES; lane++) {
    float left_over = samples[MIN(i + lane, count - 1)];
    extent->low = MIN(extent->low, MIN(lows[lane], left_over));
    extent->high = MAX(extent->high, MAX(highs[lane], left_over));
  }
}

static void take_chunk(TwWaveform *waveform, const TwTraces *traces, TwSpan chunk) {
  for (gint64 start = chunk.start, end; start < chunk.start + chunk.count; start = end) {
    gint64 column_end = tw_waveform_get_edge(waveform, waveform->n_filled + 1);
    end = MIN(column_end, chunk.start + chunk.count);
    for (int trace = 0; trace < waveform->n_traces; trace++) {
      TwExtent *extent = &waveform->extents[waveform->n_filled * waveform->n_traces + trace];
      widen(extent, tw_traces_get_samples(traces, trace) + (start - chunk.start), end - start);
      waveform->peak = MAX(waveform->peak, MAX(extent->high, -extent->low));
    }
    waveform->n_filled += end == column_end;
  }
}

gboolean tw_waveform_fill(TwWaveform *waveform, TwSource *source, const TwMonitor *monitor,
                          GError **error) {
  gint64 capacity = CHUNK_SAMPLES / waveform->n_traces,
         end = waveform->span.start + waveform->span.count;
  g_autoptr(TwTraces) traces = tw_traces_new(source, waveform->channel, capacity, error);
  if (!traces)
    return FALSE;
  for (TwSpan chunk = {waveform->span.start, 0}; chunk.start < end; chunk.start += chunk.count) {
    chunk.count = MIN(capacity, end - chunk.start);
    if (g_cancellable_set_error_if_cancelled(monitor->cancellable, error) ||
        !tw_traces_read(traces, chunk, 0, monitor->cancellable, error))
      return FALSE;
    take_chunk(waveform, traces, chunk);
    tw_monitor_report(monitor, (double)waveform->n_filled / waveform->n_columns, -1);
  }
  return TRUE;
}
