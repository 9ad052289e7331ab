#pragma once

#include "compute/tw-plan.h"

/* FFTW in single precision, loaded at run time so that it stays optional. */

typedef struct TwFftwPlan TwFftwPlan;

/* Returns FFTW's version, which names its vector instructions, or NULL saying what to install. */
const char *tw_fftw_load(GError **error);

/* Plans with FFTW_MEASURE: real to complex for real frames, and otherwise complex to complex. */
TwFftwPlan *tw_fftw_plan_new(const TwPlanSpec *spec, unsigned threads, GCancellable *cancellable,
                             GError **error);
void tw_fftw_plan_free(TwFftwPlan *plan);

/* FFTW's plans hold only for arrays that are aligned like those they were made with. */
gboolean tw_fftw_is_aligned(gconstpointer array);

void tw_fftw_run_complex(const TwFftwPlan *plan, const TwComplex *in, TwComplex *out);
void tw_fftw_run_real(const TwFftwPlan *plan, float *in, TwComplex *out);
