#pragma once

#include "bench/kernel/tw-kernel-file.h"

#define TW_KERNEL_USUAL_BLOCK 256
#define TW_KERNEL_MAX_BLOCK 4096

/* How a kernel is launched. Lines such as "// twiddle: block = N / 2" in its file change that;
 * docs/kernels.md has the rules. */
typedef struct {
  size_t block; /* threads */
  size_t grid;  /* blocks in one launch */
  size_t launches;
  gboolean takes_stage; /* a fifth argument, which counts the launches */
  double operations;    /* of one transform */
} TwKernelShape;

/* `block`, unless it is 0, overrides the file's. An error starts with the name and the line. */
gboolean tw_kernel_shape_read(const TwKernelFile *file, size_t size, size_t batch, size_t block,
                              TwKernelShape *shape, GError **error);
