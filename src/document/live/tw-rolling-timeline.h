#pragma once

#include "analysis/tw-spectrogram.h"
#include "analysis/tw-waveform.h"
#include "document/live/tw-pace.h"
#include "document/tw-results.h"

/* The waveform and spectrogram of the newest part of audio that grows. Columns lie on a grid that
 * is fixed in the take, so each is worked out once. Start from all zeros. */
typedef struct {
  TwWaveform *waveform;
  gint64 waveform_start; /* in the take */

  TwSpectrogram *spectrogram; /* NULL until there is audio for a column */
  gint64 first_column;        /* counted from the take's start */
  TwPace pace;
  gboolean has_skipped; /* in the last step */
} TwRollingTimeline;

typedef struct {
  gint64 frames; /* in view */
  int n_columns, n_rows;
} TwRollingView;

void tw_rolling_timeline_clear(TwRollingTimeline *self);

/* Moves on to the end of `source`. `stale` says what the settings have changed since the last step.
 * The newest columns come first, and those that there is no time for are drafts or empty. */
gboolean tw_rolling_timeline_step(TwRollingTimeline *self, TwSource *source,
                                  const TwSettings *settings, TwResults stale, TwRollingView view,
                                  const TwMonitor *monitor, GError **error);
