#pragma once

#include "compute/tw-algorithm.h"
#include "compute/tw-device.h"

#include <gio/gio.h>

typedef struct {
  float re, im;
} TwComplex;

typedef enum {
  TW_INPUT_COMPLEX,     /* transforms of complex points, stored end to end */
  TW_INPUT_REAL_FRAMES, /* frames of real samples, each multiplied by the window */
} TwInput;

/* What is kept of the transforms Y of a group of frames. */
typedef enum {
  TW_REDUCTION_NONE,       /* every complex bin of each */
  TW_REDUCTION_POWER_SUM,  /* each bin's |Y[k]|², summed */
  TW_REDUCTION_POWER_MAX,  /* each bin's largest |Y[k]|² */
  TW_REDUCTION_POWER_BOTH, /* the largest of every bin, and then the sums. No peer gives this */
} TwReduction;

/* tw_plan_transform() runs a plan for complex input and no reduction. tw_plan_power() runs one for
 * real frames and a power reduction. tw_plan_new() refuses the other combinations. */
typedef struct {
  size_t size;
  TwAlgorithm algorithm;
  TwInput input;
  TwReduction reduction;
  gboolean inverse;     /* complex input only; divides by the size */
  TwWindow window;      /* real frames only */
  size_t window_length; /* real frames only: 0 means the size; if shorter, the rest is zero */
} TwPlanSpec;

/* Frame f is the `size` samples from samples[f·hop] on. Those past a shorter window must exist and
 * be finite too. Consecutive frames form groups, and each group gives one row of output. */
typedef struct {
  const float *samples;
  size_t hop;               /* 1 or more; may exceed the size */
  size_t n_frames;          /* 1 or more */
  size_t n_groups;          /* ignored if group_ends is NULL, which means one group */
  const size_t *group_ends; /* one past each group's last frame, strictly rising to n_frames */
} TwFrames;

/* Seconds. The three add up to the call's wall-clock time, less the host's small overheads. */
typedef struct {
  double upload, compute, download;
  /* On a GPU, where one pass over the data may be cut into several launches. Otherwise 0. */
  guint launches, passes;
} TwTiming;

typedef struct {
  GCancellable *cancellable; /* honoured within about 0.1 s, whatever the work */
  unsigned threads;          /* CPU threads; 0 means every core */
  TwTiming *timing;          /* if set, transfers and compute do not overlap, and are measured */
} TwRun;

/* Immutable, so several threads may execute one plan at once. */
typedef struct {
  TwDevice *device;
  TwPlanSpec spec; /* with window_length filled in */
  gpointer state;  /* the backend's own */
} TwPlan;

static inline size_t tw_bin_count(size_t size) {
  return size / 2 + 1;
}

/* The values that one group gives. */
static inline size_t tw_row_length(size_t size, TwReduction reduction) {
  return (reduction == TW_REDUCTION_POWER_BOTH ? 2 : 1) * tw_bin_count(size);
}

/* How many of them, from the first, are maxima. The rest are sums. */
static inline size_t tw_row_count_maxima(size_t size, TwReduction reduction) {
  return reduction == TW_REDUCTION_POWER_SUM ? 0 : tw_bin_count(size);
}

static inline size_t tw_frames_span(const TwFrames *frames, size_t size) {
  return (frames->n_frames - 1) * frames->hop + size;
}

gboolean tw_plan_spec_equal(const TwPlanSpec *a, const TwPlanSpec *b);

/* Whether they differ at most in window or direction. */
gboolean tw_plan_spec_is_like(const TwPlanSpec *a, const TwPlanSpec *b);

/* May compile kernels, which can take seconds. */
TwPlan *tw_plan_new(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                    GError **error);
TwPlan *tw_plan_ref(TwPlan *plan);
void tw_plan_unref(TwPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwPlan, tw_plan_unref)

/* `batch` transforms, stored end to end. `in` and `out` need no alignment and must not overlap.
 * `run` may be NULL, here and below. */
gboolean tw_plan_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                           const TwRun *run, GError **error);

/* Writes one row of tw_row_length() unscaled powers a group. Sums do not drift, however long, and
 * one group's rounding never reaches another. */
gboolean tw_plan_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                       GError **error);
