#pragma once

#include "audio/tw-generator.h"
#include "compute/tw-algorithm.h"
#include "compute/tw-window.h"
#include "learn/tw-lesson-math.h"

enum {
  TW_MAX_VOICES = 3,
  TW_DRAWING_POINTS = 64
};

typedef enum {
  TW_RECIPE_GENERATOR,
  TW_RECIPE_FILE,
  TW_RECIPE_DRAWING,
  TW_RECIPE_EXAMPLE, /* eight complex points, then zeros */
} TwRecipeKind;

/* Plain data that says how to make a signal. The source is borrowed. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are grouped by their use
typedef struct {
  TwRecipeKind kind;
  size_t size;
  size_t extra_frames; /* how much of what follows the frame is wanted too */
  TwWindow window;
  size_t window_length; /* 0 means the size; if it is shorter, the rest of the frame is zero */

  TwWave voices[TW_MAX_VOICES];     /* a frame lasts one second; voices of amplitude 0 are silent */
  float drawing[TW_DRAWING_POINTS]; /* one period, stretched over the frame */

  TwSource *source;
  gint64 start;
  int channel; /* as in TwSettings, but never all */
} TwRecipe;

/* Counted and immutable, so that threads may share it. */
typedef struct {
  TwRecipe recipe;
  size_t size, length;    /* of the frame, and of all the samples */
  float complex *samples; /* the frame is already windowed */
  gboolean is_complex;
  TwWindowSums window;
  double peak;        /* the largest magnitude of any sample */
  double sample_rate; /* 0 unless the signal is a recording */
} TwLessonSignal;

gboolean tw_recipe_equal(const TwRecipe *a, const TwRecipe *b);

/* Reads audio, so it is for a worker thread. */
TwLessonSignal *tw_lesson_signal_new(const TwRecipe *recipe, GCancellable *cancellable,
                                     GError **error);
TwLessonSignal *tw_lesson_signal_ref(TwLessonSignal *signal);
void tw_lesson_signal_unref(TwLessonSignal *signal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwLessonSignal, tw_lesson_signal_unref)

/* Past this bin, a real signal's spectrum is a mirror image and a complex one's starts again. */
static inline size_t tw_lesson_signal_top_bin(const TwLessonSignal *signal) {
  return signal->is_complex ? signal->size - 1 : signal->size / 2;
}

/* What turns a sum at that frequency into the amplitude of a tone, as the Analyse page does. */
double tw_lesson_signal_gain(const TwLessonSignal *signal, double frequency);

/* The level in dBFS/Hz of a sum over a recording. */
double tw_lesson_signal_density(const TwLessonSignal *signal, double frequency, double magnitude);
