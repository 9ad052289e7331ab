#pragma once

#include "compute/tw-plan.h"

/* The most frames that a kernel sums in single precision. Longer sums go on in double. */
#define TW_KERNEL_MAX_FRAMES 256

/* One algorithm, prepared for one TwPlanSpec. Each algorithm's state begins with this struct.
 *
 * A call gets `scratch_size` bytes of its own, aligned like tw_new()'s. A kernel may share a long
 * transform among run->threads, and may leave it unfinished once the run is cancelled. */
typedef struct TwKernel TwKernel;
struct TwKernel {
  size_t scratch_size;
  void (*transform)(const TwKernel *kernel, const TwComplex *in, TwComplex *out, gpointer scratch,
                    const TwRun *run);
  /* Reduces the frames to one row; their groups play no part. */
  void (*power)(const TwKernel *kernel, const TwFrames *frames, float *row, gpointer scratch,
                const TwRun *run);
  void (*free)(TwKernel *kernel);
};

/* Tables may be left unfinished once the run is cancelled. */
typedef TwKernel *TwKernelNew(const TwPlanSpec *spec, const TwRun *run, GError **error);

/* These make complex transforms only. */
TwKernelNew tw_radix2_new, tw_radix4_new;

static inline void tw_kernel_free(TwKernel *kernel) {
  if (kernel)
    kernel->free(kernel);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwKernel, tw_kernel_free)
