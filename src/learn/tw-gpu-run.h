#pragma once

#include "learn/tw-butterflies.h"

/* Lesson 6: the same FFT in place in shared memory, by simulated threads of uneven speed. A thread
 * reads its rows when it starts a stage and writes them when it finishes. Time is in stages. */

enum {
  TW_GPU_MAX_THREADS = TW_GRAPH_MAX_SIZE / 2
};

#define TW_GPU_NONE_REMOVED 0

/* What a thread waits for before a stage. */
typedef enum {
  TW_WAIT_BARRIER, /* the threads of its block, whose local memory holds all that it reads */
  TW_WAIT_LAUNCH,  /* every thread: blocks share only global memory, between two kernel launches */
} TwWait;

typedef struct {
  TwButterflies graph; /* as it should be */
  int n_threads, block_size, rows_per_thread;
  TwWait waits[TW_GRAPH_MAX_STAGES];
  int removed; /* the stage before which no thread waits */

  double start[TW_GRAPH_MAX_STAGES][TW_GPU_MAX_THREADS];
  double finish[TW_GRAPH_MAX_STAGES][TW_GPU_MAX_THREADS];
  gboolean stale[TW_GRAPH_MAX_STAGES][TW_GRAPH_MAX_SIZE]; /* read before it had been written */
  double complex values[TW_GRAPH_MAX_STAGES + 1][TW_GRAPH_MAX_SIZE]; /* as the threads wrote them */

  int n_stale, n_wrong;
} TwGpuRun;

/* `block_size` is a power of two, and is held to the number of threads, as `removed` is to the last
 * stage. */
void tw_gpu_run_init(TwGpuRun *run, const TwLessonSignal *signal, int radix, int block_size,
                     int removed);

int tw_gpu_run_thread_at(const TwGpuRun *run, int stage, int row);

/* Whether the value written before `stage`, or at the end, is not the right one. */
gboolean tw_gpu_run_is_wrong(const TwGpuRun *run, int stage, int row);
