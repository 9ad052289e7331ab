#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-traces.h"

typedef struct {
  float low, high;
} TwExtent;

/* The lowest and highest sample of each trace, column by column. With no more samples than
 * columns, it is the samples themselves. */
typedef struct {
  TwSpan span;
  double sample_rate;
  int channel, n_traces;
  int n_columns;
  int n_filled;       /* columns, from the first */
  float peak;         /* the largest magnitude so far */
  TwExtent extents[]; /* by column, then trace */
} TwWaveform;

/* An empty one. Free it, and any copy, with g_free(). */
TwWaveform *tw_waveform_new(const TwSourceInfo *info, int channel, TwSpan span, int most_columns);
TwWaveform *tw_waveform_copy(const TwWaveform *waveform);
gboolean tw_waveform_fill(TwWaveform *waveform, TwSource *source, const TwMonitor *monitor,
                          GError **error);

/* Fills an empty waveform from samples that are read anyway, in any order and in several threads.
 */
typedef struct TwWaveformFilling TwWaveformFilling;

TwWaveformFilling *tw_waveform_filling_new(TwWaveform *waveform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwWaveformFilling, g_free)

/* The span lies in the traces' buffers from `offset` on. No sample may come twice. `lock`, if not
 * NULL, is held while the waveform changes. */
void tw_waveform_filling_take(TwWaveformFilling *filling, const TwTraces *traces, size_t offset,
                              TwSpan span, GMutex *lock);

/* The first frame of a column; one past the last column gives the span's end. */
static inline gint64 tw_waveform_get_edge(const TwWaveform *waveform, int column) {
  return waveform->span.start + column * waveform->span.count / waveform->n_columns;
}
