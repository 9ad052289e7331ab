#pragma once

#include "bench/kernel/tw-kernel-trial.h"

/* A child process that runs trials. A kernel can hang or fault, and after a fault CUDA is of no use
 * until its process ends. The child is this same program, started when it is first needed and again
 * after any mishap. One thread uses a worker, and the child does not outlive that thread. */
typedef struct TwKernelWorker TwKernelWorker;

/* Every program that uses a worker calls this early in main(). In a child it never returns. */
void tw_kernel_worker_serve_if_asked(char **argv);

TwKernelWorker *tw_kernel_worker_new(TwKernelFile *file, const char *device_id);
void tw_kernel_worker_free(TwKernelWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwKernelWorker, tw_kernel_worker_free)

const TwKernelFile *tw_kernel_worker_get_file(const TwKernelWorker *worker);

/* A crash or a hang is a result. Fails only for what is not the kernel's fault. */
TwKernelResult *tw_kernel_worker_try(TwKernelWorker *worker, const TwKernelTrial *trial,
                                     GCancellable *cancellable, GError **error);
