#include "bench/runner/tw-redraw.h"

#include "analysis/tw-one-pass.h"
#include "base/tw-clock.h"

#include <math.h>

enum {
  N_COLUMNS = 1200,
  N_ROWS = 512,
  N_BETAS = 100, /* far more than the plans that are kept */
};
#define BETA_STEP 0.01
#define REFERENCE_BACKEND "cpu"

struct TwRedraw {
  TwSource *source;
  TwSettings settings;
  guint n_runs;
  TwSpectrum *spectrum;
  TwSpectrogram *spectrogram;
};

typedef struct {
  double missed, energy;
} Misfit;

TwRedraw *tw_redraw_new(TwSource *source, const TwSettings *settings) {
  TwRedraw *self = g_new(TwRedraw, 1);
  *self = (TwRedraw){.source = tw_source_ref(source), .settings = *settings};
  return self;
}

static void forget_results(TwRedraw *self) {
  g_clear_pointer(&self->spectrum, tw_spectrum_unref);
  g_clear_pointer(&self->spectrogram, tw_spectrogram_unref);
}

void tw_redraw_free(TwRedraw *self) {
  forget_results(self);
  tw_source_unref(self->source);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwRedraw, tw_redraw_free)

static gboolean compute(TwRedraw *self, const char *backend, TwAlgorithm algorithm,
                        GCancellable *cancellable, GError **error) {
  forget_results(self);
  g_strlcpy(self->settings.backend, backend, sizeof self->settings.backend);
  self->settings.algorithm = algorithm;
  TwOnePass pass = {.source = self->source,
                    .settings = self->settings,
                    .most_columns = N_COLUMNS,
                    .most_rows = N_ROWS,
                    .byproducts.spectrum_settings = &self->settings};
  self->spectrogram = tw_one_pass_run(&pass, &(TwMonitor){.cancellable = cancellable}, error);
  self->spectrum = pass.byproducts.spectrum;
  return self->spectrogram != NULL;
}

gboolean tw_redraw_run(TwRedraw *self, const TwPlan *plan, gboolean is_resident, const TwRun *run,
                       GError **error) {
  self->settings.is_streamed = !is_resident;
  self->settings.window.beta =
      tw_default_settings.window.beta + self->n_runs++ % N_BETAS * BETA_STEP;
  double start = tw_clock_now();
  if (!compute(self, plan->device->id, plan->spec.algorithm, run->cancellable, error))
    return FALSE;
  if (run->timing)
    *run->timing = (TwTiming){.compute = tw_clock_now() - start};
  return TRUE;
}

gboolean tw_redraw_is_reference(const TwPlan *plan) {
  return g_str_equal(plan->device->id, REFERENCE_BACKEND) &&
         plan->spec.algorithm == TW_ALGORITHM_TUNED;
}

static void add_misfit(Misfit *misfit, double power, double right) {
  misfit->missed += (power - right) * (power - right);
  misfit->energy += right * right;
}

static double get_relative_error(Misfit misfit) {
  return misfit.missed == 0 ? 0 : sqrt(misfit.missed / misfit.energy);
}

gboolean tw_redraw_check(const TwRedraw *self, GCancellable *cancellable, double *relative_error,
                         GError **error) {
  g_autoptr(TwRedraw) right = tw_redraw_new(self->source, &self->settings);
  if (!compute(right, REFERENCE_BACKEND, TW_ALGORITHM_TUNED, cancellable, error))
    return FALSE;
  Misfit bins = {0}, cells = {0};
  size_t n_traces = right->spectrum->origin.n_traces;
  for (size_t i = 0; i < n_traces * right->spectrum->n_bins; i++)
    add_misfit(&bins, self->spectrum->powers[i], right->spectrum->powers[i]);
  for (size_t i = 0; i < n_traces * right->spectrogram->n_columns * right->spectrogram->n_rows; i++)
    add_misfit(&cells, exp10(self->spectrogram->db[i] / 10.0),
               exp10(right->spectrogram->db[i] / 10.0));
  double of_bins = get_relative_error(bins), of_cells = get_relative_error(cells);
  *relative_error = isnan(of_bins) || of_bins > of_cells ? of_bins : of_cells;
  return TRUE;
}
