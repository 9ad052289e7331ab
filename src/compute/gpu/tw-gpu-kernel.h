#pragma once

#include "compute/gpu/tw-gpu.h"

typedef struct {
  const char *files; /* from kernels/, without ".cl", in order and separated by spaces */
  const char *name;
  const char *defines; /* source text to put first, or NULL */
  size_t block_items;  /* 0 for tw_gpu_plain_block() */
  size_t local_bytes;
} TwGpuKernelSpec;

/* Work-items in a block of a kernel that asks for no particular number: a power of two. */
size_t tw_gpu_plain_block(const TwGpu *gpu);

/* From memory, the disk cache or the compiler. Kernels live as long as the program. If the caller
 * is cancelled, the compiler carries on for whoever asks next. */
const TwGpuKernel *tw_gpu_kernel_get(TwGpu *gpu, const TwGpuKernelSpec *spec,
                                     GCancellable *cancellable, GError **error);

/* For a kernel that needs neither definitions nor local memory. */
const TwGpuKernel *tw_gpu_kernel_get_plain(TwGpu *gpu, const char *files, const char *name,
                                           GCancellable *cancellable, GError **error);
