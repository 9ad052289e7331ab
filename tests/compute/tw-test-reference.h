#pragma once

#include "compute/tw-plan.h"

/* The right answers, in double precision. They share no arithmetic with the product. Free each
 * result with g_free(). */

/* `batch` DFTs, as pairs of real and imaginary parts. */
double *tw_test_reference_transform(const TwComplex *in, size_t size, size_t batch,
                                    gboolean inverse);

double *tw_test_reference_window(const TwWindow *window, size_t length);

/* What tw_plan_power() should write. */
double *tw_test_reference_power(const TwPlanSpec *spec, const TwFrames *frames);

/* Each runs a plan on random data in guarded, misaligned buffers and asserts that it gives the
 * reference's answer. `layout` needs no samples, and `run` may be NULL. */
void tw_test_check_transform(const TwPlan *plan, size_t batch, const TwRun *run);
void tw_test_check_power(const TwPlan *plan, const TwFrames *layout, const TwRun *run);

/* Squaring doubles the errors of the window and the transform. */
double tw_test_power_tolerance(const TwPlanSpec *spec);
