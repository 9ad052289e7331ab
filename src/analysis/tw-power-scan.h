#pragma once

#include "analysis/tw-scan.h"

/* A scan that reduces groups of frames to rows of power, one a trace and group. */

typedef struct {
  int trace;
  gint64 group;
  const float *powers; /* unscaled, one a bin, to be multiplied by `gain` */
  double gain;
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
  /* Optional, for a grid without gaps: each trace's sum of squares over the frames' samples, every
   * sample counted once, is added here. */
  double *energies;
} TwPowerScan;

gboolean tw_power_scan_run(const TwPowerScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                           GError **error);
