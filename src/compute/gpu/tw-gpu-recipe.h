#pragma once

#include "compute/gpu/tw-gpu.h"

/* How the tuned algorithm does one size within a device's limits. It is pure arithmetic: nothing is
 * measured. kernels/block.cl explains the words. */

enum {
  TW_GPU_MAX_STAGES = 8,
  TW_GPU_MAX_PASSES = 6
};

typedef struct {
  size_t length;
  size_t n_stages, radices[TW_GPU_MAX_STAGES];
  size_t items;          /* work-items in a lane */
  size_t points;         /* the most that one of them holds */
  size_t lanes;          /* in a block */
  size_t gap;            /* of padding in local memory, 0 or 1 */
  size_t pitch;          /* points of local memory from one lane to the next */
  size_t resident;       /* blocks that a compute unit should hold at once */
  gboolean keeps_window; /* in registers from frame to frame */
} TwGpuPass;

typedef struct {
  size_t length; /* the size, or the longer length of Bluestein's convolution */
  size_t n_passes;
  TwGpuPass passes[TW_GPU_MAX_PASSES];
  gboolean is_halved; /* one pass does it, in two blocks; see kernels/tuned-pass.cl */
} TwGpuRecipe;

TwGpuRecipe tw_gpu_recipe_choose(const TwGpuLimits *limits, size_t size, TwInput input);

/* The larger of the two leaves whose product is `radix`, or 0 if no butterfly has that radix. */
size_t tw_gpu_inner_leaf(size_t radix);

static inline gboolean tw_gpu_recipe_fits_block(const TwGpuRecipe *recipe) {
  return recipe->passes[0].length == recipe->length;
}

static inline size_t tw_gpu_pass_local_bytes(const TwGpuPass *pass) {
  return pass->lanes * pass->pitch * sizeof(TwComplex);
}
