#pragma once

#include "compute/tw-resident.h"

/* The size of a job, for a backend to estimate its time from. */
typedef struct {
  TwAlgorithm algorithm;
  guint64 n_transforms;
  double flops; /* in all, counted as in tw_algorithm_flops() */
  double bytes; /* that would travel to and from a device with memory of its own */
} TwCost;

/* What a backend implements. Arguments arrive checked and filled in: `run` is never NULL, its
 * timing is zeroed, and `frames` always has group_ends. */
struct TwBackend {
  const char *name;
  const char *label;
  gboolean is_peer;
  gboolean is_rare; /* few have it, so a list leaves it out rather than say that it is missing */

  /* Calls tw_backend_add_device() for each device, best first, or says why there is none. Called
   * once. NULL if the backend was left out of the build. */
  gboolean (*probe)(const TwBackend *backend, GPtrArray *devices, GError **error);
  /* Optional. Called before a device's first use, and again if it failed. */
  gboolean (*open)(TwDevice *device, GError **error);
  gboolean (*fill_window)(TwDevice *device, const TwWindow *window, size_t length,
                          float *coefficients, GError **error);

  /* Returns the plan's state, or NULL saying why the device cannot do this. */
  gpointer (*plan)(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                   GError **error);
  gboolean (*transform)(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                        const TwRun *run, GError **error);
  gboolean (*power)(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                    GError **error);
  void (*free_plan)(gpointer state);
  /* Optional. The bytes that a plan has kept from its calls so far. */
  size_t (*count_scratch)(gpointer state);

  /* Optional, all four together. `keep` sets the resident's state, and may lower its length. */
  gboolean (*keep)(TwResident *resident, GCancellable *cancellable, GError **error);
  gboolean (*write_resident)(const TwResidentSignal *to, const float *samples, size_t count,
                             GCancellable *cancellable, GError **error);
  gboolean (*power_resident)(const TwPlan *plan, const TwResidentSignal *signal,
                             const TwFrames *frames, const TwCells *cells, float *rows,
                             const TwRun *run, GError **error);
  void (*free_resident)(TwResident *resident);

  /* Rough seconds on an open device, with transfers and without start-up. tw-forecast.c corrects
   * them from real times. `threads` is as in TwRun. A peer needs none. */
  double (*forecast)(const TwDevice *device, const TwCost *cost, unsigned threads);
};

TwDevice *tw_backend_add_device(const TwBackend *backend, GPtrArray *devices, const char *name,
                                TwDeviceKind kind, gpointer state);

/* The integer that would stand for full scale. */
static inline float tw_width_get_scale(TwWidth width) {
  return width == TW_WIDTH_16_BITS ? 0x1p15F : 0x1p23F;
}

static inline size_t tw_frames_group_start(const TwFrames *frames, size_t group) {
  return group ? frames->group_ends[group - 1] : 0;
}

static inline size_t tw_frames_group_of(const TwFrames *frames, size_t frame) {
  size_t low = 0, high = frames->n_groups - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (frames->group_ends[middle] > frame)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

extern const TwBackend tw_cpu_backend, tw_cuda_backend, tw_opencl_backend;

/* Stands in for a GPU before any driver has been started. It can do nothing but forecast. */
const TwDevice *tw_gpu_get_typical_device(void);
