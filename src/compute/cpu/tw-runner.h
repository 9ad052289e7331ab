#pragma once

#include "compute/cpu/tw-kernel.h"

/* Runs a kernel over a whole call: shares the frames among threads, keeps their scratch memory for
 * the next call, carries long sums in double precision, and looks out for cancellation.
 *
 * A backend whose plans are runners takes the last three functions as they are. */
typedef struct TwRunner TwRunner;

/* Takes the kernel over. */
TwRunner *tw_runner_new(TwKernel *kernel, const TwPlanSpec *spec);
TwKernel *tw_runner_get_kernel(const TwRunner *runner);

gboolean tw_runner_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error);
gboolean tw_runner_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error);
void tw_runner_free(gpointer runner);
