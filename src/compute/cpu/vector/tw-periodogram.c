/* Power spectra from any complex transform. Two real frames a and b go through it at once, as
 * z = a + ib; then 2A[k] = Z[k] + Z*[−k] and 2B[k] = −i·(Z[k] − Z*[−k]). Both frames belong to one
 * group, so it does no harm that they share their rounding errors. */

#include "compute/cpu/tw-planner.h"
#include "compute/cpu/tw-slices.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/cpu/vector/tw-kernels.h"

typedef struct {
  TwKernel kernel;
  size_t size;
  TwReduction reduction;
  TwKernel *transform;
  float *window;
} Periodogram;

typedef struct {
  const Periodogram *plan;
  const float *a, *b; /* b is NULL for a last frame on its own */
  TwComplex *points, *bins;
  float *row;
  gboolean is_first;
} Pair;

static void apply_window(TwSlice slice, gpointer data) {
  Pair pair = *(const Pair *)data;
  const float *window = pair.plan->window;
  for (size_t n = slice.first; n < slice.end; n++)
    pair.points[n] = (TwComplex){pair.a[n] * window[n], pair.b ? pair.b[n] * window[n] : 0};
}

static void reduce_powers(TwSlice slice, gpointer data) {
  Pair pair = *(const Pair *)data;
  gboolean is_sum = pair.plan->reduction == TW_REDUCTION_POWER_SUM;
  const TwComplex *end = pair.bins + pair.plan->size;
  if (pair.is_first)
    memset(pair.row + slice.first, 0, (slice.end - slice.first) * sizeof(float));
  for (size_t k = slice.first; k < slice.end; k++) {
    TwComplex z = pair.bins[k], mirror = *(end - k);
    TwComplex a = {z.re + mirror.re, z.im - mirror.im}, b = {z.im + mirror.im, mirror.re - z.re};
    float power_a = (a.re * a.re + a.im * a.im) / 4, power_b = (b.re * b.re + b.im * b.im) / 4;
    float larger = MAX(power_a, power_b);
    pair.row[k] = is_sum ? pair.row[k] + (power_a + power_b) : MAX(pair.row[k], larger);
  }
}

static void power(const TwKernel *kernel, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const Periodogram *self = (const Periodogram *)kernel;
  TwComplex *points = (TwComplex *)((char *)scratch + self->transform->scratch_size);
  for (size_t frame = 0; frame < frames->n_frames && !g_cancellable_is_cancelled(run->cancellable);
       frame += 2) {
    const float *a = frames->samples + frame * frames->hop;
    const float *b = frame + 1 < frames->n_frames ? a + frames->hop : NULL;
    Pair pair = {self, a, b, points, points + self->size, row, frame == 0};
    tw_slices_run(run, self->size, TW_SLICE_STEPS, apply_window, &pair);
    self->transform->transform(self->transform, pair.points, pair.bins, scratch, run);
    pair.bins[self->size] = pair.bins[0]; /* its own mirror */
    tw_slices_run(run, tw_bin_count(self->size), TW_SLICE_STEPS, reduce_powers, &pair);
  }
}

static void periodogram_free(TwKernel *kernel) {
  Periodogram *self = (Periodogram *)kernel;
  tw_kernel_free(self->transform);
  g_free(self->window);
  g_free(self);
}

TwKernel *tw_periodogram_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  TwPlanSpec complex_spec = {.size = spec->size, .algorithm = spec->algorithm};
  g_autoptr(TwKernel) transform = tw_planner_build(&complex_spec, run, error);
  float *window = transform ? tw_window_table_new(spec, run, error) : NULL;
  if (!window)
    return NULL;

  size_t scratch_size = transform->scratch_size + (2 * spec->size + 1) * sizeof(TwComplex);
  Periodogram *self = g_new(Periodogram, 1);
  *self = (Periodogram){
      .kernel = {.scratch_size = scratch_size, .power = power, .free = periodogram_free},
      .size = spec->size,
      .reduction = spec->reduction,
      .transform = g_steal_pointer(&transform),
      .window = window,
  };
  return &self->kernel;
}
