#include "learn/tw-synthesis.h"

#include <glib/gi18n.h>

/* Enough points to draw and play the wave as straight lines between them. */
enum {
  MIN_WAVE_POINTS = 512,
  MIN_OVERSAMPLING = 4
};

#define ROUNDING_FLOOR 1e-5
#define SOUND_SECONDS 1.5
#define SOUND_FADE_SECONDS 0.03
#define SOUND_PEAK 0.5
/* A made-up frame has no duration of its own. Played this often a second, frequency 1 is an A. */
#define SOUND_FRAME_RATE 220
#define SOUND_SAMPLE_RATE 48000

void tw_edits_set(TwEdits *edits, TwComponent component) {
  size_t slot = 0;
  while (slot < edits->count && edits->components[slot].frequency != component.frequency)
    slot++;
  if (slot == TW_SYNTHESIS_MAX_EDITS)
    memmove(edits->components, edits->components + 1, --slot * sizeof component);
  edits->components[slot] = component;
  edits->count = MAX(edits->count, slot + 1);
}

void tw_edits_apply(const TwEdits *edits, TwComponent *component) {
  for (size_t i = 0; i < edits->count; i++)
    if (edits->components[i].frequency == component->frequency)
      *component = edits->components[i];
}

static int compare_strength(const void *a, const void *b) {
  const TwComponent *first = a, *second = b;
  double lead = cabs(first->coefficient) - cabs(second->coefficient);
  return lead == 0 ? first->frequency - second->frequency : lead > 0 ? -1 : 1;
}

TwComponent *tw_components_find(const TwLessonSignal *signal, GCancellable *cancellable,
                                GError **error) {
  size_t size = signal->size, count = tw_components_count(signal);
  g_autofree float complex *bins =
      tw_lesson_transform(signal->samples, size, size, FALSE, cancellable, error);
  if (!bins)
    return NULL;

  TwComponent *components = g_new(TwComponent, count);
  for (size_t k = 0; k < count; k++) {
    components[k].frequency = k <= size / 2 ? (int)k : (int)k - (int)size;
    components[k].coefficient = bins[k] * tw_lesson_signal_gain(signal, k);
  }
  qsort(components, count, sizeof *components, compare_strength);
  return components;
}

const TwComponent *tw_synthesis_find(const TwSynthesis *synthesis, int frequency) {
  for (size_t i = 0; i < synthesis->n_components; i++)
    if (synthesis->components[i].frequency == frequency)
      return &synthesis->components[i];
  return NULL;
}

double complex tw_synthesis_get_sample(const TwSynthesis *synthesis, size_t n) {
  double complex sum = synthesis->wave[n * synthesis->oversampling];
  return synthesis->signal->is_complex ? sum : creal(sum);
}

static float complex *sum_components(const TwSynthesis *synthesis, GCancellable *cancellable,
                                     GError **error) {
  size_t length = synthesis->signal->size * synthesis->oversampling;
  g_autofree float complex *bins = g_new0(float complex, length);
  for (size_t i = 0; i < synthesis->n_used; i++) {
    const TwComponent *component = &synthesis->components[i];
    bins[(length + component->frequency) % length] = component->coefficient * length;
  }
  return tw_lesson_transform(bins, length, length, TRUE, cancellable, error);
}

static double measure_remainder(const TwSynthesis *synthesis) {
  double whole = 0, missing = 0;
  for (size_t n = 0; n < synthesis->signal->size; n++) {
    double complex sample = synthesis->signal->samples[n];
    whole += tw_squared_magnitude(sample);
    missing += tw_squared_magnitude(sample - tw_synthesis_get_sample(synthesis, n));
  }
  return whole > 0 ? missing / whole : 0;
}

TwSynthesis *tw_synthesis_new(TwLessonSignal *signal, size_t n_used, const TwEdits *edits,
                              GCancellable *cancellable, GError **error) {
  g_autoptr(TwSynthesis) synthesis = g_new0(TwSynthesis, 1);
  synthesis->signal = tw_lesson_signal_ref(signal);
  synthesis->n_components = tw_components_count(signal);

  synthesis->oversampling = MAX(MIN_WAVE_POINTS / signal->size, MIN_OVERSAMPLING);
  synthesis->components = tw_components_find(signal, cancellable, error);
  if (!synthesis->components)
    return NULL;

  synthesis->strongest = cabs(synthesis->components[0].coefficient);
  for (size_t i = 0; i < synthesis->n_components; i++) {
    TwComponent *component = &synthesis->components[i];
    synthesis->n_audible +=
        i == 0 || cabs(component->coefficient) > ROUNDING_FLOOR * synthesis->strongest;
    if (edits)
      tw_edits_apply(edits, component);
  }

  synthesis->n_used =
      n_used == TW_SYNTHESIS_ALL ? synthesis->n_components : MIN(n_used, synthesis->n_audible);
  synthesis->wave = sum_components(synthesis, cancellable, error);
  if (!synthesis->wave)
    return NULL;
  synthesis->remainder = measure_remainder(synthesis);
  return g_steal_pointer(&synthesis);
}

void tw_synthesis_free(TwSynthesis *synthesis) {
  tw_lesson_signal_unref(synthesis->signal);
  g_free(synthesis->components);
  g_free(synthesis->wave);
  g_free(synthesis);
}

TwSource *tw_synthesis_new_sound(const TwSynthesis *synthesis) {
  const TwLessonSignal *signal = synthesis->signal;
  size_t length = signal->size * synthesis->oversampling, count = SOUND_SECONDS * SOUND_SAMPLE_RATE;
  double frame_rate = signal->sample_rate ? signal->sample_rate / signal->size : SOUND_FRAME_RATE;

  /* Scaled by the whole signal, so that adding components is heard as adding sound. */
  double peak = signal->peak;
  for (size_t i = 0; i < length; i++)
    peak = MAX(peak, fabsf(crealf(synthesis->wave[i])));
  double gain = peak > 0 ? SOUND_PEAK / peak : 0;

  g_autofree float *samples = g_new(float, count);
  for (size_t n = 0; n < count; n++) {
    double fade = MIN(1, MIN(n, count - 1 - n) / (SOUND_FADE_SECONDS * SOUND_SAMPLE_RATE));
    double position = fmod(n * frame_rate * length / SOUND_SAMPLE_RATE, length);
    size_t before = position;
    double from = crealf(synthesis->wave[before]),
           to = crealf(synthesis->wave[before + 1 < length ? before + 1 : 0]);
    samples[n] = gain * fade * (from + (to - from) * (position - before));
  }
  return tw_source_new_from_samples(_("Rebuilt frame"), samples, count, SOUND_SAMPLE_RATE);
}
