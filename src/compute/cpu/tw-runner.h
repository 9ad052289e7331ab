#pragma once

#include "compute/cpu/tw-cpu-method.h"

/* Runs a method over a whole call: divides the frames among threads, keeps their scratch memory for
 * the next call, carries long sums in double precision, and looks out for cancellation.
 *
 * A backend whose plans are runners can put the last four functions straight into its
 * TwBackend. */
typedef struct TwRunner TwRunner;

/* Takes ownership of the method. */
TwRunner *tw_runner_new(TwCpuMethod *method, const TwPlanSpec *spec);
TwCpuMethod *tw_runner_get_method(const TwRunner *runner);

gboolean tw_runner_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                             const TwRun *run, GError **error);
gboolean tw_runner_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                         GError **error);
void tw_runner_free(gpointer runner);
size_t tw_runner_count_scratch(gpointer runner);
