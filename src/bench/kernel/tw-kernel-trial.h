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

/* Each is called as that step begins. */
typedef struct {
  void (*preparing)(void); /* the driver, the compiler or our own arithmetic is at work */
  void (*running)(void);   /* the person's code is */
} TwKernelListener;

/* Runs it in this process. It fails only for what is not
 * the kernel's fault, such as a lack of memory. */
gboolean tw_kernel_trial_run(const TwKernelTrial *trial, const TwKernelFile *file, TwDevice *device,
                             const TwKernelListener *listener, TwKernelResult *result,
                             GError **error);
