#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"

/* Streams frames of audio through the compute layer, on every core and in bounded memory. */

/* Frame f begins at start + f·hop. */
typedef struct {
  gint64 start, hop, count;
} TwFrameGrid;

typedef struct {
  int trace;
  gint64 group;
  const float *powers; /* unscaled, one a bin, to be multiplied by `gain` */
  double gain;
} TwRow;

typedef struct {
  TwSource *source;
  TwReduction reduction;
  TwFrameGrid grid;
  gint64 n_groups; /* frame f belongs to group f·n_groups / count */
  /* A group may come in several rows and in any order, but never in two calls at once. */
  void (*on_row)(const TwRow *row, gpointer data);
  gpointer data;
  /* Adds to the last group one more frame, which ends on the last sample of the origin's span. */
  gboolean reaches_end;
} TwScan;

/* The whole frames of the origin's span, or its one short frame. */
TwFrameGrid tw_scan_get_grid(const TwOrigin *origin);

/* How many frames to step at a time for a draft that takes a few milliseconds; 1 if all are quick.
 */
gint64 tw_scan_get_draft_stride(const TwOrigin *origin, TwFrameGrid grid);

/* The middle one of every `stride` frames. */
TwFrameGrid tw_scan_thin_grid(TwFrameGrid grid, gint64 stride);

/* Notes the device and the warnings in `origin`. */
gboolean tw_scan_run(const TwScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                     GError **error);
