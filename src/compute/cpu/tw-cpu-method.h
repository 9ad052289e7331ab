#pragma once

#include "compute/tw-plan.h"

/* The most frames that a method sums in single precision. Longer sums go on in double. */
#define TW_METHOD_MAX_FRAMES 256

/* One algorithm, prepared for one TwPlanSpec. Each algorithm's state begins with this struct.
 *
 * A call gets `scratch_size` bytes of its own, aligned like tw_new()'s. A method may divide a long
 * transform among run->threads, and may leave it unfinished once the run is cancelled.
 * Every complex grid allows `in` to be `out`, which Bluestein's algorithm relies on. */
typedef struct TwCpuMethod TwCpuMethod;
struct TwCpuMethod {
  size_t scratch_size;
  void (*transform)(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                    gpointer scratch, const TwRun *run);
  /* Optional, for sizes so small that a call counts: `count` transforms, stored end to end. */
  void (*transform_batch)(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                          size_t count, gpointer scratch);
  /* Reduces all the frames to one row of powers, and ignores their groups. */
  void (*power)(const TwCpuMethod *method, const TwFrames *frames, float *row, gpointer scratch,
                const TwRun *run);
  void (*free)(TwCpuMethod *method);
};

/* Tables may be left unfinished once the run is cancelled. */
typedef TwCpuMethod *TwCpuMethodNew(const TwPlanSpec *spec, const TwRun *run, GError **error);

/* These make complex transforms only. */
TwCpuMethodNew tw_radix2_new, tw_radix4_new;

static inline void tw_cpu_method_free(TwCpuMethod *method) {
  if (method)
    method->free(method);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCpuMethod, tw_cpu_method_free)
