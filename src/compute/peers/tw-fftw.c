/* FFTW as a peer, at its best: measured plans, aligned arrays, the widest vectors in the loops
 * around it, and the same runner as ours to divide frames among threads. */

#include "base/tw-parallel.h"
#include "compute/cpu/tw-isa.h"
#include "compute/cpu/tw-runner.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/peers/tw-fftw-library.h"
#include "compute/peers/tw-fftw-loops.h"
#include "compute/tw-backend.h"

#include <stdatomic.h>

/* With fewer points each, FFTW's threads slow it down. */
enum {
  POINTS_PER_THREAD = 1 << 14,
  ALIGNED_POINTS = 8
};

static const TwFftwLoops *const isa_loops[TW_N_ISAS] = TW_FOR_EACH_ISA(tw_fftw_loops);

typedef struct {
  TwCpuMethod method;
  TwPlanSpec spec;
  const TwFftwLoops *loops;
  float *window;
  size_t array_length;                           /* of the input and of the output in scratch */
  TwFftwPlan *_Atomic plans[TW_MAX_THREADS + 1]; /* by the number of threads */
} Fftw;

static unsigned count_threads(const Fftw *self, const TwRun *run) {
  return run->threads == 1 ? 1
                           : tw_parallel_workers(run->threads, self->spec.size / POINTS_PER_THREAD);
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  const Fftw *self = (const Fftw *)method;
  size_t size = self->spec.size;
  TwComplex *aligned_out =
      tw_fftw_is_aligned(out) ? out : (TwComplex *)scratch + self->array_length;
  if (!tw_fftw_is_aligned(in))
    in = memcpy(scratch, in, size * sizeof *in);
  tw_fftw_run_complex(self->plans[count_threads(self, run)], in, aligned_out);
  if (aligned_out != out)
    memcpy(out, aligned_out, size * sizeof *out);
  float scale = 1.0F / (float)size;
  for (size_t k = 0; self->spec.inverse && k < size; k++)
    out[k] = (TwComplex){out[k].re * scale, out[k].im * scale};
}

static void power(const TwCpuMethod *method, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const Fftw *self = (const Fftw *)method;
  const TwFftwPlan *plan = self->plans[count_threads(self, run)];
  size_t size = self->spec.size, n_bins = tw_bin_count(size);
  TwComplex *bins = (TwComplex *)scratch + self->array_length;
  float *powers = memset(bins + self->array_length, 0, n_bins * sizeof *row); /* aligned */
  for (size_t frame = 0; frame < frames->n_frames; frame++) {
    self->loops->apply_window(frames->samples + frame * frames->hop, self->window, size, scratch);
    tw_fftw_run_real(plan, scratch, bins);
    if (self->spec.reduction == TW_REDUCTION_POWER_SUM)
      self->loops->add_powers(bins, n_bins, powers);
    else
      self->loops->keep_largest_powers(bins, n_bins, powers);
  }
  memcpy(row, powers, n_bins * sizeof *row);
}

/* A plan for several threads is made on first use, before the clock starts. */
static gboolean ensure_plan(Fftw *self, const TwRun *run, GError **error) {
  unsigned threads = count_threads(self, run);
  if (self->plans[threads])
    return TRUE;
  TwFftwPlan *plan = tw_fftw_plan_new(&self->spec, threads, run->cancellable, error), *none = NULL;
  if (plan && !atomic_compare_exchange_strong(&self->plans[threads], &none, plan))
    tw_fftw_plan_free(plan);
  return plan != NULL;
}

static void fftw_free(TwCpuMethod *method) {
  Fftw *self = (Fftw *)method;
  for (size_t threads = 0; threads < G_N_ELEMENTS(self->plans); threads++)
    if (self->plans[threads])
      tw_fftw_plan_free(self->plans[threads]);
  g_free(self->window);
  g_free(self);
}

static gpointer fftw_plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                          GError **error) {
  gboolean is_complex = spec->input == TW_INPUT_COMPLEX;
  Fftw *self = g_new0(Fftw, 1);
  self->spec = *spec;
  self->loops = isa_loops[tw_isa_get_widest()];
  self->array_length =
      tw_divide_up(is_complex ? spec->size : tw_bin_count(spec->size), ALIGNED_POINTS) *
      ALIGNED_POINTS;
  self->method = (TwCpuMethod){.scratch_size = 3 * self->array_length * sizeof(TwComplex),
                               .transform = transform,
                               .power = power,
                               .free = fftw_free};
  g_autoptr(TwCpuMethod) method = &self->method;

  TwRun run = {.cancellable = cancellable, .threads = 1};
  self->window = is_complex ? NULL : tw_window_table_new(spec, &run, error);
  if ((!is_complex && !self->window) || !ensure_plan(self, &run, error))
    return NULL;
  return tw_runner_new(g_steal_pointer(&method), spec);
}

static gboolean fftw_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out,
                               size_t batch, const TwRun *run, GError **error) {
  return ensure_plan((Fftw *)tw_runner_get_method(plan->state), run, error) &&
         tw_runner_transform(plan, in, out, batch, run, error);
}

static gboolean fftw_power(const TwPlan *plan, const TwFrames *frames, float *rows,
                           const TwRun *run, GError **error) {
  return ensure_plan((Fftw *)tw_runner_get_method(plan->state), run, error) &&
         tw_runner_power(plan, frames, rows, run, error);
}

static gboolean fftw_probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  const char *version = tw_fftw_load(error);
  return version && tw_backend_add_device(backend, devices, version, TW_DEVICE_CPU, NULL);
}

const TwBackend tw_fftw_backend = {
    .name = "fftw",
    .label = "FFTW",
    .is_peer = TRUE,
    .probe = fftw_probe,
    .plan = fftw_plan,
    .transform = fftw_transform,
    .power = fftw_power,
    .free_plan = tw_runner_free,
};
