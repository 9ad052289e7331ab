#pragma once

#include "bench/kernel/tw-kernel-result.h"

#include <complex.h>

/* Input repeats after this many transforms. It is odd, so that an index that is off by a power of
 * two reads other numbers. */
#define TW_KERNEL_PERIOD 3

/* Random transforms of one size and their right answers, by which a kernel's output is judged. */
typedef struct {
  size_t size;
  TwComplex *input;         /* TW_KERNEL_PERIOD transforms */
  double complex *expected; /* likewise */
} TwKernelProblem;

TwKernelProblem *tw_kernel_problem_new(size_t size, GError **error);
void tw_kernel_problem_free(TwKernelProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwKernelProblem, tw_kernel_problem_free)

/* Three calls on the same input. Before the first two every output float was
 * tw_kernel_fillers[0], and before the last tw_kernel_fillers[1]. */
#define TW_KERNEL_CHECK_CALLS 3
typedef struct {
  size_t batch;
  const TwComplex *outputs[TW_KERNEL_CHECK_CALLS];
} TwKernelCalls;

extern const float tw_kernel_fillers[2];

/* Sets the result's verdict, diagnosis, message, error and cells. */
void tw_kernel_diagnose(const TwKernelProblem *problem, const TwKernelCalls *calls,
                        TwKernelResult *result);
