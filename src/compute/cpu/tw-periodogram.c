/* Power spectra the plain way, for any algorithm: window a frame, transform it, square the bins. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-kernel.h"
#include "compute/cpu/tw-slices.h"

typedef struct {
  TwKernel kernel;
  TwPlanSpec spec;
  TwKernel *transform;
  float *window;
} Periodogram;

typedef struct {
  const Periodogram *plan;
  const float *samples;
  TwComplex *points, *bins;
  float *row;
  gboolean is_first;
} Frame;

static void apply_window(size_t first, size_t end, gpointer data) {
  const Frame *frame = data;
  for (size_t n = first; n < end; n++)
    frame->points[n] = (TwComplex){frame->samples[n] * frame->plan->window[n], 0};
}

static void reduce_power(size_t first, size_t end, gpointer data) {
  const Frame *frame = data;
  gboolean is_sum = frame->plan->spec.output == TW_OUTPUT_POWER_SUM;
  for (size_t k = first; k < end; k++) {
    float power = frame->bins[k].re * frame->bins[k].re + frame->bins[k].im * frame->bins[k].im;
    float before = frame->is_first ? 0 : frame->row[k];
    frame->row[k] = is_sum ? before + power : MAX(before, power);
  }
}

static void power(const TwKernel *kernel, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const Periodogram *self = (const Periodogram *)kernel;
  size_t size = self->spec.size;
  TwComplex *points = (TwComplex *)((char *)scratch + self->transform->scratch_size);
  for (size_t f = 0; f < frames->n_frames; f++) {
    Frame frame = {self, frames->samples + f * frames->hop, points, points + size, row, f == 0};
    tw_slices_run(run, size, TW_SLICE_STEPS, apply_window, &frame);
    self->transform->transform(self->transform, frame.points, frame.bins, scratch, run);
    tw_slices_run(run, tw_bin_count(size), TW_SLICE_STEPS, reduce_power, &frame);
  }
}

static void periodogram_free(TwKernel *kernel) {
  Periodogram *self = (Periodogram *)kernel;
  tw_kernel_free(self->transform);
  g_free(self->window);
  g_free(self);
}

TwKernel *tw_periodogram_new(TwKernelNew *new_transform, const TwPlanSpec *spec, const TwRun *run,
                             GError **error) {
  g_autoptr(TwKernel) transform = new_transform(&(TwPlanSpec){.size = spec->size}, run, error);
  float *window = transform ? tw_new0(float, spec->size, error) : NULL;
  if (!window)
    return NULL;
  tw_window_fill(&spec->window, spec->window_length, window);

  size_t scratch_size = transform->scratch_size + 2 * spec->size * sizeof(TwComplex);
  Periodogram *self = g_new(Periodogram, 1);
  *self = (Periodogram){
      .kernel = {.scratch_size = scratch_size, .power = power, .free = periodogram_free},
      .spec = *spec,
      .transform = g_steal_pointer(&transform),
      .window = window,
  };
  return &self->kernel;
}
