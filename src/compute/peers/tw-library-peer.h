#pragma once

/* Makes a peer of an FFT library for the CPU. The libraries are loaded at run time, so they stay
 * optional, and Twiddle is built without their headers. */

#include "compute/cpu/tw-isa.h"
#include "compute/cpu/tw-runner.h"
#include "compute/tw-backend.h"

#include <gmodule.h>

/* `batch` transforms out of place, with their inputs and outputs a fixed distance apart. Real input
 * gives tw_bin_count() bins and may be overwritten. An inverse divides by the size. */
typedef struct {
  size_t size, batch;
  gboolean is_real, inverse;
  size_t in_distance, out_distance; /* in floats for real input, otherwise in points */
  unsigned threads;
} TwLibraryRequest;

/* Each library's plan begins with this struct. Several threads may run one plan at once. */
typedef struct TwLibraryPlan TwLibraryPlan;
struct TwLibraryPlan {
  size_t work_size; /* bytes that a call needs for itself */
  void (*run)(const TwLibraryPlan *plan, gconstpointer in, TwComplex *out, gpointer work);
  void (*free)(TwLibraryPlan *plan);
};

typedef struct {
  gboolean has_batches, has_threads;
  size_t alignment; /* in bytes, that the arrays must have */
  TwLibraryPlan *(*plan)(const TwLibraryRequest *request, GCancellable *cancellable,
                         GError **error);
} TwFftLibrary;

/* Opens the first of the names that exists, or returns NULL. */
GModule *tw_library_open(const char *const *names);

/* The widest vectors that a peer should use. To be held to AVX2 holds the peers too, but none of
 * them goes down to the baseline. A probe first calls tw_isa_set_from_environment(). */
TwIsa tw_library_get_isa(void);

/* For a TwBackend whose device has a TwFftLibrary as its state. */
gpointer tw_library_peer_plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                              GError **error);
gboolean tw_library_peer_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out,
                                   size_t batch, const TwRun *run, GError **error);
gboolean tw_library_peer_power(const TwPlan *plan, const TwFrames *frames, float *rows,
                               const TwRun *run, GError **error);

#define TW_LIBRARY_PEER_FUNCTIONS                                                                  \
  .is_peer = TRUE, .plan = tw_library_peer_plan, .transform = tw_library_peer_transform,           \
  .power = tw_library_peer_power, .free_plan = tw_runner_free
