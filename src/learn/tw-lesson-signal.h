#pragma once

#include "audio/tw-generator.h"
#include "compute/tw-algorithm.h"
#include "compute/tw-window.h"
#include "learn/tw-lesson-math.h"

enum {
  TW_LESSON_MAX_WAVES = 3,
  TW_DRAWING_POINTS = 64
};

typedef enum {
  TW_SIGNAL_FROM_GENERATOR,
  TW_SIGNAL_FROM_FILE,
  TW_SIGNAL_FROM_DRAWING,
  TW_SIGNAL_FROM_EXAMPLE, /* eight complex points, then zeros */
} TwSignalKind;

/* Describes a signal for tw_lesson_signal_new(). It holds no reference to the source. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are grouped by their use
typedef struct {
  TwSignalKind kind;
  size_t size;
  size_t extra_frames; /* frames to make after the first */
  TwWindow window;
  size_t window_length; /* 0 means the size; if it is shorter, the rest of the frame is zero */

  TwWave waves[TW_LESSON_MAX_WAVES]; /* summed; in cycles a frame. Unused ones are zero */
  float drawing[TW_DRAWING_POINTS];  /* one period, stretched over the frame */

  TwSource *source;
  gint64 start;
  int channel; /* as in TwSettings, but never all */
} TwSignalSpec;

/* Reference-counted and immutable, so that threads may share it. */
typedef struct {
  TwSignalSpec spec;
  size_t size, length;    /* of the frame, and of all the samples */
  float complex *samples; /* the frame is already windowed */
  gboolean is_complex;
  TwWindowSums window;
  double peak;        /* the largest magnitude of any sample */
  double sample_rate; /* 0 unless the signal is a recording */
} TwLessonSignal;

gboolean tw_signal_spec_equal(const TwSignalSpec *a, const TwSignalSpec *b);

/* Reads audio, so it is for a worker thread. */
TwLessonSignal *tw_lesson_signal_new(const TwSignalSpec *spec, GCancellable *cancellable,
                                     GError **error);
TwLessonSignal *tw_lesson_signal_ref(TwLessonSignal *signal);
void tw_lesson_signal_unref(TwLessonSignal *signal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLessonSignal, tw_lesson_signal_unref)

/* Past this bin, a real signal's spectrum is a mirror image and a complex one's starts again. */
static inline size_t tw_lesson_signal_top_bin(const TwLessonSignal *signal) {
  return signal->is_complex ? signal->size - 1 : signal->size / 2;
}

/* The factor from a DFT sum at that frequency to the amplitude of a tone, as on the Analyse page.
 */
double tw_lesson_signal_gain(const TwLessonSignal *signal, double frequency);

/* The level in dBFS/Hz of a sum over a recording. */
double tw_lesson_signal_density(const TwLessonSignal *signal, double frequency, double magnitude);
