#include "learn/tw-lesson-signal.h"

#include "analysis/tw-origin.h"
#include "analysis/tw-traces.h"
#include "base/tw-memory.h"
#include "learn/tw-example.h"

static gboolean wave_equal(const TwWave *a, const TwWave *b) {
  return a->shape == b->shape && a->frequency == b->frequency && a->amplitude == b->amplitude &&
         a->phase == b->phase && a->end_frequency == b->end_frequency &&
         a->duration == b->duration && a->seed == b->seed;
}

gboolean tw_signal_spec_equal(const TwSignalSpec *a, const TwSignalSpec *b) {
  for (int i = 0; i < TW_LESSON_MAX_WAVES; i++)
    if (!wave_equal(&a->waves[i], &b->waves[i]))
      return FALSE;
  for (int i = 0; i < TW_DRAWING_POINTS; i++)
    if (a->drawing[i] != b->drawing[i])
      return FALSE;
  return a->kind == b->kind && a->size == b->size && a->extra_frames == b->extra_frames &&
         tw_window_equal(&a->window, &b->window) && a->window_length == b->window_length &&
         a->source == b->source && a->start == b->start && a->channel == b->channel;
}

static void resample_drawing(const TwSignalSpec *spec, size_t count, float *samples) {
  for (size_t n = 0; n < count; n++) {
    double position = (double)n * TW_DRAWING_POINTS / spec->size;
    size_t before = position;
    double from = spec->drawing[before % TW_DRAWING_POINTS];
    double to = spec->drawing[(before + 1) % TW_DRAWING_POINTS];
    samples[n] = from + (to - from) * (position - before);
  }
}

static gboolean read_recording(const TwSignalSpec *spec, size_t count, float *samples,
                               GCancellable *cancellable, GError **error) {
  g_autoptr(TwTraces) traces = tw_traces_new(spec->source, spec->channel, count, error);
  if (!traces || !tw_traces_read(traces, (TwSpan){spec->start, count}, 0, cancellable, error))
    return FALSE;
  memcpy(samples, tw_traces_get_samples(traces, 0), count * sizeof *samples);
  return TRUE;
}

static gboolean fill_samples(TwLessonSignal *signal, float *scratch, GCancellable *cancellable,
                             GError **error) {
  const TwSignalSpec *spec = &signal->spec;
  switch (spec->kind) {
  case TW_SIGNAL_FROM_EXAMPLE:
    memcpy(signal->samples, tw_example, MIN(signal->length, TW_EXAMPLE_SIZE) * sizeof *tw_example);
    signal->is_complex = TRUE;
    return TRUE;
  case TW_SIGNAL_FROM_GENERATOR:
    tw_generator_fill(spec->waves, TW_LESSON_MAX_WAVES, spec->size, 0, signal->length, scratch);
    break;
  case TW_SIGNAL_FROM_DRAWING:
    resample_drawing(spec, signal->length, scratch);
    break;
  case TW_SIGNAL_FROM_FILE:
    signal->sample_rate = tw_source_get_info(spec->source)->sample_rate;
    if (!read_recording(spec, signal->length, scratch, cancellable, error))
      return FALSE;
  }
  for (size_t n = 0; n < signal->length; n++)
    signal->samples[n] = scratch[n];
  return TRUE;
}

static void apply_window(TwLessonSignal *signal, float *scratch) {
  size_t length = MIN(signal->spec.window_length ?: signal->size, signal->size);
  memset(scratch, 0, signal->size * sizeof *scratch);
  TwWindow window = tw_origin_get_window(
      &(TwOrigin){.settings.window = signal->spec.window, .window_length = length});
  tw_window_fill(&window, length, scratch);
  for (size_t n = 0; n < signal->size; n++) {
    signal->samples[n] *= scratch[n];
    signal->window.sum += scratch[n];
    signal->window.sum_of_squares += (double)scratch[n] * scratch[n];
  }
}

TwLessonSignal *tw_lesson_signal_new(const TwSignalSpec *spec, GCancellable *cancellable,
                                     GError **error) {
  g_autoptr(TwLessonSignal) signal = g_atomic_rc_box_new0(TwLessonSignal);
  signal->spec = *spec;
  if (spec->source)
    tw_source_ref(spec->source);
  signal->size = spec->size;
  signal->length = spec->size * (1 + spec->extra_frames);
  signal->samples = tw_new0(float complex, signal->length, error);
  g_autofree float *scratch = signal->samples ? tw_new(float, signal->length, error) : NULL;
  if (!scratch || !fill_samples(signal, scratch, cancellable, error))
    return NULL;

  apply_window(signal, scratch);
  double power = 0;
  for (size_t n = 0; n < signal->length; n++)
    power = MAX(power, tw_squared_magnitude(signal->samples[n]));
  signal->peak = sqrt(power);
  return g_steal_pointer(&signal);
}

TwLessonSignal *tw_lesson_signal_ref(TwLessonSignal *signal) {
  return g_atomic_rc_box_acquire(signal);
}

static void clear_signal(gpointer data) {
  TwLessonSignal *signal = data;
  g_clear_pointer(&signal->spec.source, tw_source_unref);
  g_free(signal->samples);
}

void tw_lesson_signal_unref(TwLessonSignal *signal) {
  g_atomic_rc_box_release_full(signal, clear_signal);
}

static gboolean has_mirror(const TwLessonSignal *signal, double frequency) {
  return !signal->is_complex && frequency > 0 && 2 * frequency < signal->size;
}

double tw_lesson_signal_gain(const TwLessonSignal *signal, double frequency) {
  return sqrt(tw_scale_get_gain(TW_SCALE_DBFS, signal->window, signal->sample_rate,
                                has_mirror(signal, frequency)));
}

double tw_lesson_signal_density(const TwLessonSignal *signal, double frequency, double magnitude) {
  double gain = tw_scale_get_gain(TW_SCALE_DENSITY, signal->window, signal->sample_rate,
                                  has_mirror(signal, frequency));
  return tw_amplitude_level(magnitude * sqrt(gain));
}
