#pragma once

#include "compute/gpu/tw-gpu.h"

/* An OpenCL driver may end the process while it compiles, as LLVM does when the disk is full. So a
 * program can have that done in a child process, which is the program itself, started again. */

/* To be called early in main(). In such a child it does the work and exits. */
void tw_gpu_compiler_init(int argc, char **argv);

/* The driver's `compile`, in a child where that applies. A child also loads the kernel, which
 * leaves the rest of the driver's work in its cache. */
GBytes *tw_gpu_compile(TwGpu *gpu, const char *source, const TwGpuKernel *kernel, GError **error);
