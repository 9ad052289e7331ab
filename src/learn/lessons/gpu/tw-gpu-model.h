#pragma once

#include "learn/lessons/fft/tw-fft-model.h"

/* The FFT of the fft lesson, done in place by simulated threads of uneven speed. A thread reads its
 * rows when it starts a stage and writes them when it finishes. Time is in stages. */

enum {
  TW_GPU_MAX_THREADS = TW_FFT_MAX_SIZE / 2
};

#define TW_GPU_NONE_REMOVED 0

/* What a thread waits for before a stage. */
typedef enum {
  TW_WAIT_BARRIER, /* the threads of its block, whose local memory holds all that it reads */
  TW_WAIT_LAUNCH,  /* every thread: blocks share only global memory, between two kernel launches */
} TwWait;

typedef struct {
  TwFftModel graph; /* the correct values */
  int n_threads, block_size, rows_per_thread;
  TwWait waits[TW_FFT_MAX_STAGES];
  int removed; /* the stage before which no thread waits */

  double start[TW_FFT_MAX_STAGES][TW_GPU_MAX_THREADS];
  double finish[TW_FFT_MAX_STAGES][TW_GPU_MAX_THREADS];
  gboolean stale[TW_FFT_MAX_STAGES][TW_FFT_MAX_SIZE]; /* read before it had been written */
  double complex values[TW_FFT_MAX_STAGES + 1][TW_FFT_MAX_SIZE]; /* as the threads wrote them */

  int n_stale, n_wrong;
} TwGpuModel;

/* `block_size` is a power of two. It is clamped to the number of threads, and `removed` to the last
 * stage. */
void tw_gpu_model_init(TwGpuModel *model, const TwLessonSignal *signal, int radix, int block_size,
                       int removed);

/* The stages before the first new launch. */
int tw_gpu_model_count_local_stages(const TwGpuModel *model);

int tw_gpu_model_thread_at(const TwGpuModel *model, int stage, int row);

/* Whether the value written before `stage`, or at the end, is not the right one. */
gboolean tw_gpu_model_is_wrong(const TwGpuModel *model, int stage, int row);
