/* Power spectra from any complex transform. Two real frames a and b go through it at once, as
 * z = a + ib; then 2A[k] = Z[k] + Z*[−k] and 2B[k] = −i·(Z[k] − Z*[−k]). Both frames belong to one
 * group, so it does no harm that they share their rounding errors. */

#include "compute/cpu/tw-planner.h"
#include "compute/cpu/tw-ranges.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/cpu/vector/tw-methods.h"

typedef struct {
  TwCpuMethod method;
  size_t size;
  TwReduction reduction;
  TwCpuMethod *transform;
  float *window;
} Periodogram;

typedef struct {
  const Periodogram *plan;
  const float *a, *b; /* b is NULL for a last frame on its own */
  TwComplex *points, *bins;
  float *row;
  gboolean is_first, is_sum;
} Pair;

static void apply_window(TwRange range, gpointer data) {
  Pair pair = *(const Pair *)data;
  const float *window = pair.plan->window;
  for (size_t n = range.first; n < range.end; n++)
    pair.points[n] = (TwComplex){pair.a[n] * window[n], pair.b ? pair.b[n] * window[n] : 0};
}

static void reduce_powers(TwRange range, gpointer data) {
  Pair pair = *(const Pair *)data;
  const TwComplex *end = pair.bins + pair.plan->size;
  if (pair.is_first)
    memset(pair.row + range.first, 0, (range.end - range.first) * sizeof(float));
  for (size_t k = range.first; k < range.end; k++) {
    TwComplex z = pair.bins[k], mirror = *(end - k);
    TwComplex a = {z.re + mirror.re, z.im - mirror.im}, b = {z.im + mirror.im, mirror.re - z.re};
    float power_a = (a.re * a.re + a.im * a.im) / 4, power_b = (b.re * b.re + b.im * b.im) / 4;
    float larger = MAX(power_a, power_b);
    pair.row[k] = pair.is_sum ? pair.row[k] + (power_a + power_b) : MAX(pair.row[k], larger);
  }
}

static void power(const TwCpuMethod *method, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const Periodogram *self = (const Periodogram *)method;
  TwComplex *points = (TwComplex *)((char *)scratch + self->transform->scratch_size);
  for (size_t frame = 0; frame < frames->n_frames && !g_cancellable_is_cancelled(run->cancellable);
       frame += 2) {
    const float *a = frames->samples + frame * frames->hop;
    const float *b = frame + 1 < frames->n_frames ? a + frames->hop : NULL;
    Pair pair = {.plan = self,
                 .a = a,
                 .b = b,
                 .points = points,
                 .bins = points + self->size,
                 .is_first = frame == 0};
    tw_for_each_range(run, self->size, TW_RANGE_STEPS, apply_window, &pair);
    self->transform->transform(self->transform, pair.points, pair.bins, scratch, run);
    pair.bins[self->size] = pair.bins[0]; /* so that Z[−k] is bins[N − k] for k = 0 too */
    size_t n_bins = tw_bin_count(self->size);
    for (size_t first = 0; first < tw_row_length(self->size, self->reduction); first += n_bins) {
      pair.row = row + first;
      pair.is_sum = first >= tw_row_count_maxima(self->size, self->reduction);
      tw_for_each_range(run, n_bins, TW_RANGE_STEPS, reduce_powers, &pair);
    }
  }
}

static void periodogram_free(TwCpuMethod *method) {
  Periodogram *self = (Periodogram *)method;
  tw_cpu_method_free(self->transform);
  g_free(self->window);
  g_free(self);
}

TwCpuMethod *tw_periodogram_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  TwPlanSpec complex_spec = {.size = spec->size, .algorithm = spec->algorithm};
  g_autoptr(TwCpuMethod) transform = tw_planner_build(&complex_spec, run, error);
  float *window = transform ? tw_window_table_new(spec, run, error) : NULL;
  if (!window)
    return NULL;

  size_t scratch_size = transform->scratch_size + (2 * spec->size + 1) * sizeof(TwComplex);
  Periodogram *self = g_new(Periodogram, 1);
  *self = (Periodogram){
      .method = {.scratch_size = scratch_size, .power = power, .free = periodogram_free},
      .size = spec->size,
      .reduction = spec->reduction,
      .transform = g_steal_pointer(&transform),
      .window = window,
  };
  return &self->method;
}
