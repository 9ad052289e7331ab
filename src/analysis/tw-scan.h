#pragma once

#include "analysis/tw-monitor.h"
#include "analysis/tw-origin.h"
#include "analysis/tw-traces.h"

/* A scan reads the frames of a selection once, on every core and in bounded memory, and hands them
 * out in chunks with every trace in view. */

/* Frame f begins at start + f·hop. */
typedef struct {
  gint64 start, hop, count;
} TwFrameGrid;

/* Consecutive frames, as many as one call of the engine should transform. */
typedef struct {
  const TwTraces *traces;
  gint64 first_frame; /* its number on the grid */
  gint64 start;       /* its first sample in the source */
  size_t n_frames;
  size_t most_frames; /* in any chunk of this scan */
  size_t hop;         /* in the traces' buffers, which leave out the gaps between frames */
  gboolean is_extra;  /* the one frame that `reaches_end` adds */
  gboolean is_on_cpu;

  TwEngine *engine;
  const TwRun *run;
  gpointer *scratch; /* this thread's own; NULL until the callback sets it */
  GMutex *lock;      /* to hold while changing the result, which progress reports may read */
} TwChunk;

typedef struct {
  TwSource *source;
  TwFrameGrid grid;
  TwInput input; /* with the origin's size, algorithm and window, these two make the plan */
  TwReduction reduction;
  gint64 most_frames; /* a chunk, if the callback's memory calls for a limit; or 0 */
  /* Adds one frame off the grid, which ends on the last sample of the origin's span. */
  gboolean reaches_end;
  gboolean is_sequential; /* one thread, for a callback that reads a source which seeks slowly */
  /* Another channel for the traces to hold, or 0; and that many samples more before and after each
   * chunk. The grid must have no gaps between its frames. */
  int partner;
  gint64 before, after;

  /* Called from several threads at once, in any order. */
  gboolean (*on_chunk)(const TwChunk *chunk, gconstpointer data, GError **error);
  gconstpointer data;
  GDestroyNotify free_scratch;
} TwScan;

/* The whole frames of the origin's span, or its one short frame. */
TwFrameGrid tw_scan_get_grid(const TwOrigin *origin);

/* How many frames to step at a time for a draft of a few milliseconds; 1 if all are that quick. */
gint64 tw_scan_get_draft_stride(const TwOrigin *origin, TwFrameGrid grid);

/* The middle one of every `stride` frames. */
TwFrameGrid tw_scan_thin_grid(TwFrameGrid grid, gint64 stride);

/* Its backend is the origin's own string. */
TwEngineJob tw_scan_describe_job(const TwScan *scan, const TwOrigin *origin);

/* Notes the device and the warnings in `origin`. */
gboolean tw_scan_run(const TwScan *scan, TwOrigin *origin, const TwMonitor *monitor,
                     GError **error);
