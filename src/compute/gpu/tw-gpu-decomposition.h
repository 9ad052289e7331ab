#pragma once

#include "compute/gpu/tw-gpu.h"

/* How the tuned algorithm breaks one size into passes and stages, within a device's limits. A pass
 * is one kernel, which reads and writes global memory once; a stage is one round of butterflies
 * within it. The choice is pure arithmetic: nothing is measured. kernels/block.cl shows how the
 * numbers are used. */

enum {
  TW_GPU_MAX_STAGES = 8,
  TW_GPU_MAX_PASSES = 6
};

typedef struct {
  size_t length;
  size_t n_stages, radices[TW_GPU_MAX_STAGES];
  size_t items;          /* work-items for one FFT of `length` points */
  size_t points;         /* the most that one of them holds */
  size_t n_ffts;         /* such FFTs side by side in a block */
  size_t gap;            /* points of padding in local memory after every radices[0], 0 or 1 */
  size_t pitch;          /* points of local memory from one FFT to the next */
  size_t resident;       /* blocks that a compute unit should hold at once */
  gboolean keeps_window; /* in registers from frame to frame */
} TwGpuPass;

typedef struct {
  size_t length; /* the size, or the longer length of Bluestein's convolution */
  size_t n_passes;
  TwGpuPass passes[TW_GPU_MAX_PASSES];
  gboolean is_halved; /* one pass does it, in two blocks; see kernels/tuned-pass.cl */
  size_t n_folds; /* of a real frame, so that one pass does it, or 0; see kernels/folded-power.cl */
} TwGpuDecomposition;

TwGpuDecomposition tw_gpu_decompose(const TwGpuLimits *limits, size_t size, TwInput input);

/* A butterfly is two rounds of small DFTs, whose sizes multiply to `radix`. This is the larger
 * size, or 0 if no butterfly has that radix. */
size_t tw_gpu_inner_factor(size_t radix);

/* Whether one block does a transform alone, either whole or folded. */
static inline gboolean tw_gpu_fits_block(const TwGpuDecomposition *decomposition) {
  return decomposition->passes[0].length == decomposition->length || decomposition->n_folds > 0;
}

static inline size_t tw_gpu_pass_local_bytes(const TwGpuPass *pass) {
  return pass->n_ffts * pass->pitch * sizeof(TwComplex);
}
