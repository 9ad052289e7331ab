#pragma once

#include "learn/tw-components.h"

/* What the Hear button plays. Each sound fades in and out, and peaks at half of full scale at most.
 * These are for a worker thread. */

#define TW_SOUND_RATE 48000
#define TW_HERTZ_PER_CYCLE 220.0 /* so that k = 1 sounds as an A */

/* One sound after another, with pauses. Each is a sum of TW_LESSON_MAX_WAVES waves, in hertz. */
TwSource *tw_sound_new_from_waves(const TwWave (*sounds)[TW_LESSON_MAX_WAVES], size_t n_sounds,
                                  double seconds);

/* The same for runs of `count` samples that lie end to end. All get the same gain. */
TwSource *tw_sound_new_from_runs(const float *runs, size_t n_runs, size_t count,
                                 double sample_rate);

/* The same for short frames that lie end to end. Each is repeated 220 times a second, without its
 * mean. */
TwSource *tw_sound_new_from_frames(const double *frames, size_t n_frames, size_t size);

/* A frame of the signal, made of these components and repeated: a recording at its own rate, and
 * any other 220 times a second, or less often if its first component would be shrill. Components
 * above hearing are left out, since they would alias. */
TwSource *tw_sound_new_from_components(const TwLessonSignal *signal, const TwComponent *components,
                                       size_t count, GError **error);

/* A recording from the frame's start on, or any other signal's frame repeated. */
TwSource *tw_sound_new_from_signal(const TwLessonSignal *signal, GError **error);
