#pragma once

#include "bench/kernel/tw-kernel-shape.h"
#include "compute/tw-plan.h"

/* A person's kernel on a device, with guarded buffers. It can hang or end the process, so only a
 * worker (tw-kernel-worker.h) makes one. */
typedef struct TwKernelProgram TwKernelProgram;

/* What the compiler is given: the macros, and the file with its own line numbers. */
char *tw_kernel_dup_source(const TwKernelFile *file, size_t size, size_t block);

/* A compiler's log for that source, naming the file and its lines. */
char *tw_kernel_tidy_log(const TwKernelFile *file, const char *log);

/* Fails with TW_ERROR_USAGE if the fault is the file's. */
TwKernelProgram *tw_kernel_program_new(TwDevice *device, const TwKernelFile *file, size_t size,
                                       size_t block, GError **error);
void tw_kernel_program_free(TwKernelProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwKernelProgram, tw_kernel_program_free)

/* Makes the buffers for calls of that shape, each with `n_points`. */
gboolean tw_kernel_program_reserve(TwKernelProgram *program, const TwKernelShape *shape,
                                   size_t n_points, GError **error);

/* Sets every float that the kernel is to write. */
gboolean tw_kernel_program_fill(TwKernelProgram *program, float filler, GError **error);

/* Uploads, launches and downloads. Fails with TW_ERROR_USAGE if the driver refuses the launch, and
 * with TW_ERROR_DEVICE if the kernel faults. `started`, if not NULL, is called once the kernel is
 * compiled to the end and under way. */
gboolean tw_kernel_program_call(TwKernelProgram *program, const TwComplex *in, TwComplex *out,
                                TwTiming *timing, void (*started)(void), GError **error);

/* How far the calls so far have written before and after any buffer, in points. */
gboolean tw_kernel_program_find_strays(TwKernelProgram *program, size_t *before, size_t *after,
                                       GError **error);
