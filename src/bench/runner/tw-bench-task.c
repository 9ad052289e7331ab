#include "bench/runner/tw-bench-task.h"

#include "audio/tw-generator.h"
#include "base/tw-memory.h"
#include "bench/runner/tw-redraw.h"
#include "bench/runner/tw-reference.h"
#include "compute/tw-resident.h"

#include <math.h>

#define FRESH_POINTS ((size_t)1 << 16)    /* about this much input is random before it repeats */
#define CANCEL_INTERVAL ((size_t)1 << 18) /* floats handled between checks for cancellation */

struct TwBenchTask {
  TwBenchTaskSpec spec;
  GCancellable *cancellable;
  TwRedraw *redraw;  /* for that workload, which needs nothing below */
  size_t n_distinct; /* transforms or frames before the input repeats */

  /* Complex numbers are pairs here, so that both kinds of work are plain lists of numbers. */
  float *input, *output;
  size_t input_length, output_length;
  double *expected; /* the output repeats it; computed when first needed */
  size_t expected_length;
  GSList *residents; /* the input, on each device that keeps it */
};

static gboolean is_spectrum(const TwBenchTask *self) {
  return self->spec.work.workload == TW_WORKLOAD_SPECTRUM;
}

static gboolean is_cancelled(const TwBenchTask *self, GError **error) {
  return g_cancellable_set_error_if_cancelled(self->cancellable, error);
}

static gboolean fill_with_noise(TwBenchTask *self, size_t period, GError **error) {
  static const TwWave noise = {.shape = TW_WAVE_NOISE, .amplitude = 1, .seed = 1};
  for (size_t at = 0, count; at < self->input_length; at += count) {
    if (is_cancelled(self, error))
      return FALSE;
    count = MIN(MIN(CANCEL_INTERVAL, period - at % period), self->input_length - at);
    if (at < period)
      tw_generator_fill(&noise, 1, 1, at, count, self->input + at);
    else
      memcpy(self->input + at, self->input + at % period, count * sizeof(float));
  }
  return TRUE;
}

static gboolean fill_input(TwBenchTask *self, GError **error) {
  const TwBenchTaskSpec *spec = &self->spec;
  if (spec->audio) {
    size_t count = MIN(spec->audio_length, self->input_length);
    memcpy(self->input, spec->audio, count * sizeof(float));
    memset(self->input + count, 0, (self->input_length - count) * sizeof(float));
    self->n_distinct = spec->work.batch;
    return TRUE;
  }
  size_t stride = is_spectrum(self) ? spec->hop : 2 * spec->work.size;
  /* Odd, so that a kernel whose index is off by a power of two reads different numbers. */
  size_t repeats_after = MAX(FRESH_POINTS / stride, 2) | 1;
  self->n_distinct = MIN(repeats_after, spec->work.batch);
  gboolean repeats = self->n_distinct < spec->work.batch;
  return fill_with_noise(self, repeats ? repeats_after * stride : self->input_length, error);
}

TwBenchTask *tw_bench_task_new(const TwBenchTaskSpec *spec, GCancellable *cancellable,
                               GError **error) {
  g_autoptr(TwBenchTask) self = g_new0(TwBenchTask, 1);
  self->spec = *spec;
  self->cancellable = cancellable;
  if (spec->work.workload == TW_WORKLOAD_REDRAW) {
    const TwSourceInfo *info = tw_source_get_info(spec->source);
    self->redraw = tw_redraw_new(spec->source, &spec->settings);
    self->input_length = info->frames * info->channels;
    return g_steal_pointer(&self);
  }
  size_t size = spec->work.size, batch = spec->work.batch;
  self->input_length = is_spectrum(self) ? (batch - 1) * spec->hop + size : 2 * size * batch;
  self->output_length = is_spectrum(self) ? tw_bin_count(size) : self->input_length;
  if (!(self->input = tw_new(float, self->input_length, error)) ||
      !(self->output = tw_new(float, self->output_length, error)) || !fill_input(self, error))
    return NULL;
  self->expected_length = is_spectrum(self) ? self->output_length : 2 * size * self->n_distinct;
  return g_steal_pointer(&self);
}

void tw_bench_task_free(TwBenchTask *self) {
  g_clear_pointer(&self->redraw, tw_redraw_free);
  g_slist_free_full(self->residents, (GDestroyNotify)tw_resident_free);
  g_free(self->input);
  g_free(self->output);
  g_free(self->expected);
  g_free(self);
}

guint64 tw_bench_task_get_input_bytes(const TwBenchTask *self) {
  return self->input_length * sizeof(float);
}

static const TwResident *find_resident(const TwBenchTask *self, const TwDevice *device) {
  for (const GSList *link = self->residents; link; link = link->next)
    if (((const TwResident *)link->data)->device == device)
      return link->data;
  return NULL;
}

gboolean tw_bench_task_keep(TwBenchTask *self, TwDevice *device) {
  if (!tw_workload_has_frames(self->spec.work.workload) || !tw_backend_can_keep(device->backend))
    return FALSE;
  if (self->redraw || find_resident(self, device))
    return TRUE;
  g_autoptr(TwResident) resident =
      tw_resident_new(device, TW_WIDTH_FLOAT, 1, self->input_length, self->cancellable, NULL);
  if (!resident || resident->length < self->input_length ||
      !tw_resident_write(&(TwResidentSignal){.resident = resident}, self->input, self->input_length,
                         self->cancellable, NULL))
    return FALSE;
  self->residents = g_slist_prepend(self->residents, g_steal_pointer(&resident));
  return TRUE;
}

gboolean tw_bench_task_run(TwBenchTask *self, const TwPlan *plan, gboolean is_other_way,
                           const TwRun *run, GError **error) {
  size_t batch = self->spec.work.batch;
  if (self->redraw)
    return tw_redraw_run(self->redraw, plan, !is_other_way, run, error);
  if (!is_spectrum(self))
    return tw_plan_transform(plan, (TwComplex *)self->input, (TwComplex *)self->output, batch, run,
                             error);
  TwFrames frames = {.samples = self->input, .hop = self->spec.hop, .n_frames = batch};
  if (!is_other_way)
    return tw_plan_power(plan, &frames, self->output, run, error);
  TwResidentSignal signal = {.resident = find_resident(self, plan->device)};
  return tw_plan_power_resident(plan, &signal, &frames, NULL, self->output, run, error);
}

gboolean tw_bench_task_clear_output(TwBenchTask *self, GError **error) {
  for (size_t at = 0; at < self->output_length; at += CANCEL_INTERVAL) {
    if (is_cancelled(self, error))
      return FALSE;
    memset(self->output + at, 0xff, MIN(CANCEL_INTERVAL, self->output_length - at) * sizeof(float));
  }
  return TRUE;
}

static gboolean expect_transforms(const TwBenchTask *self, TwReference *reference, double *expected,
                                  GError **error) {
  size_t stride = 2 * self->spec.work.size;
  for (size_t at = 0; at < self->expected_length; at += stride) {
    for (size_t i = at; i < at + stride; i++) {
      if (i % CANCEL_INTERVAL == 0 && is_cancelled(self, error))
        return FALSE;
      expected[i] = self->input[i];
    }
    if (!tw_reference_transform(reference, (double complex *)(expected + at), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean expect_spectrum(const TwBenchTask *self, TwReference *reference, double *expected,
                                GError **error) {
  size_t size = self->spec.work.size, n_frames = self->spec.work.batch;
  g_autofree double *window = tw_new(double, size, error);
  g_autofree double complex *frame = window ? tw_new(double complex, size, error) : NULL;
  if (!frame)
    return FALSE;
  tw_window_fill_double(&self->spec.spec.window, size, window);
  memset(expected, 0, self->expected_length * sizeof *expected);

  gboolean keeps_max = self->spec.spec.reduction == TW_REDUCTION_POWER_MAX;
  for (size_t f = 0; f < self->n_distinct; f++) {
    for (size_t n = 0; n < size; n++) {
      if (n % CANCEL_INTERVAL == 0 && is_cancelled(self, error))
        return FALSE;
      frame[n] = window[n] * self->input[f * self->spec.hop + n];
    }
    if (!tw_reference_transform(reference, frame, error))
      return FALSE;
    size_t occurrences = (n_frames - 1 - f) / self->n_distinct + 1;
    for (size_t k = 0; k < self->expected_length; k++) {
      double power = creal(frame[k]) * creal(frame[k]) + cimag(frame[k]) * cimag(frame[k]);
      expected[k] = keeps_max ? MAX(expected[k], power) : expected[k] + power * occurrences;
    }
  }
  return TRUE;
}

static double *compute_expected(const TwBenchTask *self, GError **error) {
  g_autoptr(TwReference) reference =
      tw_reference_new(self->spec.work.size, self->cancellable, error);
  g_autofree double *expected = reference ? tw_new(double, self->expected_length, error) : NULL;
  if (!expected)
    return NULL;
  gboolean done = is_spectrum(self) ? expect_spectrum(self, reference, expected, error)
                                    : expect_transforms(self, reference, expected, error);
  return done ? g_steal_pointer(&expected) : NULL;
}

gboolean tw_bench_task_can_check(const TwBenchTask *self, const TwPlan *plan) {
  return !self->redraw || !tw_redraw_is_reference(plan);
}

gboolean tw_bench_task_check_output(TwBenchTask *self, double *relative_error, GError **error) {
  if (self->redraw)
    return tw_redraw_check(self->redraw, self->cancellable, relative_error, error);
  if (!self->expected && !(self->expected = compute_expected(self, error)))
    return FALSE;

  double missed = 0, energy = 0;
  for (size_t at = 0, offset = 0, count; at < self->output_length; at += count) {
    if (is_cancelled(self, error))
      return FALSE;
    count = MIN(MIN(CANCEL_INTERVAL, self->expected_length - offset), self->output_length - at);
    for (size_t i = 0; i < count; i++) {
      double right = self->expected[offset + i], difference = self->output[at + i] - right;
      missed += difference * difference;
      energy += right * right;
    }
    offset = offset + count < self->expected_length ? offset + count : 0;
  }
  *relative_error = missed == 0 ? 0 : sqrt(missed / energy);
  return TRUE;
}
