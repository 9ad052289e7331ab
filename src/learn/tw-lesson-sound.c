#include "learn/tw-lesson-sound.h"

#include <glib/gi18n.h>

#define SECONDS 1.5
#define FRAME_SECONDS 1.2 /* for each of several frames */
#define PAUSE_SECONDS 0.3
#define FADE_SECONDS 0.03
#define PEAK 0.5
#define SHRILL_HZ 8000.0
#define HIGHEST_HZ 20000.0

/* The frame is played as straight lines between this many points a sample. */
enum {
  OVERSAMPLING = 64
};

static double find_peak(const float *samples, size_t count) {
  double peak = 0;
  for (size_t n = 0; n < count; n++)
    peak = MAX(peak, fabsf(samples[n]));
  return peak;
}

/* Joins `n_runs` runs of `count` samples, with a gain that would bring `peak` to PEAK. */
static TwSource *join(const float *runs, size_t n_runs, size_t count, double sample_rate,
                      double peak) {
  size_t stride = count + (size_t)(PAUSE_SECONDS * sample_rate);
  size_t length = (n_runs - 1) * stride + count;
  peak = MAX(peak, find_peak(runs, n_runs * count));
  g_autofree float *samples = g_new0(float, length);
  for (size_t run = 0; run < n_runs && peak > 0; run++)
    for (size_t n = 0; n < count; n++) {
      double fade = MIN(1, MIN(n, count - 1 - n) / (FADE_SECONDS * sample_rate));
      samples[run * stride + n] = PEAK / peak * fade * runs[run * count + n];
    }
  return tw_source_new_from_samples(_("Lesson"), samples, length, sample_rate);
}

TwSource *tw_sound_new_from_waves(const TwWave (*sounds)[TW_LESSON_MAX_WAVES], size_t n_sounds,
                                  double seconds) {
  size_t count = seconds * TW_SOUND_RATE;
  g_autofree float *runs = g_new0(float, n_sounds *count);
  for (size_t i = 0; i < n_sounds; i++)
    tw_generator_fill(sounds[i], TW_LESSON_MAX_WAVES, TW_SOUND_RATE, 0, count, runs + i * count);
  return join(runs, n_sounds, count, TW_SOUND_RATE, 1);
}

TwSource *tw_sound_new_from_runs(const float *runs, size_t n_runs, size_t count,
                                 double sample_rate) {
  return join(runs, n_runs, count, sample_rate, 0);
}

TwSource *tw_sound_new_from_frames(const double *frames, size_t n_frames, size_t size) {
  size_t count = FRAME_SECONDS * TW_SOUND_RATE;
  g_autofree float *runs = g_new0(float, n_frames *count);
  for (size_t i = 0; i < n_frames; i++)
    for (size_t k = 1; 2 * k <= size; k++) {
      double complex phasor = (2 * k < size ? 2 : 1) * tw_sum_at(frames + i * size, size, k),
                     step = tw_turn(k * TW_HERTZ_PER_CYCLE / TW_SOUND_RATE);
      for (size_t n = 0; n < count; n++, phasor *= step)
        runs[i * count + n] += creal(phasor);
    }
  return tw_sound_new_from_runs(runs, n_frames, count, TW_SOUND_RATE);
}

TwSource *tw_sound_new_from_components(const TwLessonSignal *signal, const TwComponent *components,
                                       size_t count, GError **error) {
  double frame_rate = signal->sample_rate
                          ? signal->sample_rate / signal->size
                          : MIN(TW_HERTZ_PER_CYCLE, SHRILL_HZ / MAX(abs(components->frequency), 1));
  size_t length = signal->size * OVERSAMPLING, n_samples = SECONDS * TW_SOUND_RATE;
  g_autofree TwComponent *audible = g_new(TwComponent, count);
  size_t n_audible = 0;
  for (size_t i = 0; i < count; i++)
    if (abs(components[i].frequency) * frame_rate < HIGHEST_HZ)
      audible[n_audible++] = components[i];
  g_autofree float complex *wave = tw_components_sum(audible, n_audible, length, NULL, error);
  if (!wave)
    return NULL;

  g_autofree float *samples = g_new0(float, n_samples);
  for (size_t n = 0; n < n_samples; n++) {
    double position = fmod(n * frame_rate * length / TW_SOUND_RATE, length);
    size_t before = position;
    double from = crealf(wave[before]), to = crealf(wave[before + 1 < length ? before + 1 : 0]);
    samples[n] = from + (to - from) * (position - before);
  }
  /* Scaled by the whole signal, so that adding components is heard as adding sound. */
  return join(samples, 1, n_samples, TW_SOUND_RATE, signal->peak);
}

TwSource *tw_sound_new_from_signal(const TwLessonSignal *signal, GError **error) {
  if (!signal->sample_rate) {
    g_autofree TwComponent *components = tw_components_find(signal, NULL, error);
    return components ? tw_sound_new_from_components(signal, components,
                                                     tw_components_count(signal), error)
                      : NULL;
  }
  TwSignalSpec spec = {.kind = TW_SIGNAL_FROM_FILE,
                       .size = ceil(SECONDS * signal->sample_rate),
                       .source = signal->spec.source,
                       .start = signal->spec.start,
                       .channel = signal->spec.channel};
  g_autoptr(TwLessonSignal) longer = tw_lesson_signal_new(&spec, NULL, error);
  if (!longer)
    return NULL;
  g_autofree float *samples = g_new0(float, spec.size);
  for (size_t n = 0; n < spec.size; n++)
    samples[n] = crealf(longer->samples[n]);
  return join(samples, 1, spec.size, signal->sample_rate, PEAK);
}
