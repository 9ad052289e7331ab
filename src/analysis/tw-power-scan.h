#pragma once

#include "analysis/tw-scan.h"
#include "analysis/tw-waveform.h"
#include "compute/tw-resident.h"

/* A scan that reduces groups of frames to rows of power, one a trace and group. */

typedef struct {
  int trace;
  gint64 group;
  const float *powers; /* unscaled, one a bin, to be multiplied by `gain` */
  double gain;
  const float *levels; /* one a cell, in place of the powers; or NULL */
} TwRow;

/* Changes a chunk's samples before they are transformed. It is called from several threads. */
typedef struct {
  gboolean (*apply)(int trace, const float *samples, float *filtered, size_t count,
                    gconstpointer data, GError **error);
  gconstpointer data;
} TwChunkFilter;

typedef struct {
  TwSource *source;
  TwFrameGrid grid;
  TwReduction reduction;
  gint64 n_groups;      /* frame f belongs to group f·n_groups / count */
  gboolean reaches_end; /* as in TwScan; that frame joins the last group */
  /* A group may come in several rows and in any order, but never in two calls at once. */
  void (*on_row)(const TwRow *row, gpointer data);
  gpointer data;
  TwChunkFilter filter; /* optional */
  /* Optional. A device that keeps the audio makes these, and its rows come as levels. */
  const TwCells *cells;
  /* Optional, for a grid without gaps: each trace's sum of squares over the frames' samples, every
   * sample counted once, is added here. */
  double *energies;

  /* Optional, beside maxima, and called like `on_row`. Its rows together hold every frame of the
   * grid: their sums with TW_REDUCTION_POWER_BOTH, and otherwise their maxima. */
  void (*on_total)(const TwRow *row, gpointer data);
  gpointer total_data;
  /* Optional, empty and of the origin's span; it needs `reaches_end`. It is filled unless a device
   * keeps some of the frames, which then are not read. */
  TwWaveform *waveform;
} TwPowerScan;

gboolean tw_power_scan_run(const TwPowerScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                           GError **error);

/* As tw_scan_get_draft_stride(), but 1 if the audio is kept on a device that is quick. */
gint64 tw_power_scan_get_draft_stride(const TwPowerScan *scan, const TwOrigin *origin);

/* The most groups that so many consecutive frames can touch. */
size_t tw_power_scan_count_groups(const TwPowerScan *scan, gint64 n_frames);

/* Sets the groups of the frames from `first_frame` on, and returns the number of the first. */
gint64 tw_power_scan_group(const TwPowerScan *scan, gint64 first_frame, TwFrames *frames,
                           size_t *group_ends);
