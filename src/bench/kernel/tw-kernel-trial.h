#pragma once

#include "bench/kernel/tw-kernel-result.h"

/* One size of a kernel, to be checked and timed. */
typedef struct {
  size_t size;
  size_t batch; /* to time, or as much of it as fits the budget; 0 only checks */
  size_t block; /* threads, or 0 for what the file asks */
  guint repeats;
  double budget;  /* seconds, for one call and again for all timed runs */
  double timeout; /* seconds, for one call */
} TwKernelTrial;

typedef enum {
  TW_KERNEL_PREPARING, /* the driver, the compiler or our own arithmetic is at work */
  TW_KERNEL_RUNNING,   /* the person's code is */
  TW_KERNEL_DONE,
} TwKernelStep;

/* Runs it in this process, and calls `announce` as each step begins. It fails only for what is not
 * the kernel's fault, such as a lack of memory. */
gboolean tw_kernel_trial_run(const TwKernelTrial *trial, const TwKernelFile *file, TwDevice *device,
                             void (*announce)(TwKernelStep step), TwKernelResult *result,
                             GError **error);
