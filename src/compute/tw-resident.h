#pragma once

#include "compute/tw-plan.h"

/* Channels of samples that stay in a device's memory, so that a plan can run on them again and
 * again, and only its results travel. */

/* The bytes of one sample. An integer's full scale is ±1. */
typedef enum {
  TW_WIDTH_16_BITS = 2,
  TW_WIDTH_24_BITS = 3,
  TW_WIDTH_FLOAT = 4,
} TwWidth;

typedef struct {
  TwDevice *device;
  TwWidth width;
  size_t n_channels;
  size_t length;  /* samples in each channel */
  gpointer state; /* the backend's own */
} TwResident;

/* The samples of one channel from `first` on. With a `next_weight`, they are half that channel plus
 * that much of the next: ±0.5 gives mid and side. */
typedef struct {
  const TwResident *resident;
  size_t channel, first;
  float next_weight;
} TwResidentSignal;

/* Turns a row of powers into levels. A cell's level is `gain_db` plus the decibels of the largest
 * weighted power among its bins, and at least `floor_db`. */
typedef struct {
  size_t n_cells;
  const guint32 *edges; /* each cell's first bin, and then the end of the last */
  const float *weights; /* one a bin */
  float gain_db, floor_db;
  /* After the last row of levels comes one of powers, over all the frames: their sums if the plan
   * makes any, and otherwise their maxima. */
  gboolean adds_total;
} TwCells;

/* Whether the backend's devices can keep samples. */
gboolean tw_backend_can_keep(const TwBackend *backend);

/* Whether that width keeps these samples exactly. */
gboolean tw_width_holds(TwWidth width, const float *samples, size_t count);

/* Shorter than `most_length` if the device's residents would otherwise take over half of the memory
 * that is free without them. May compile kernels. */
TwResident *tw_resident_new(TwDevice *device, TwWidth width, size_t n_channels, size_t most_length,
                            GCancellable *cancellable, GError **error);
void tw_resident_free(TwResident *resident);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwResident, tw_resident_free)

/* The width must hold the samples. Threads may write at once, but not while a plan reads. */
gboolean tw_resident_write(const TwResidentSignal *to, const float *samples, size_t count,
                           GCancellable *cancellable, GError **error);

/* As tw_plan_power(), with the signal in place of the frames' own samples. The plan must be for the
 * same device. If it keeps the largest powers, `cells` may be set, and then makes each row. */
gboolean tw_plan_power_resident(const TwPlan *plan, const TwResidentSignal *signal,
                                const TwFrames *frames, const TwCells *cells, float *rows,
                                const TwRun *run, GError **error);
