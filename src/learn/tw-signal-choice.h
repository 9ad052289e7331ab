#pragma once

#include "analysis/tw-settings.h"
#include "learn/tw-lesson.h"

/* The signal that the student has chosen for every lesson, as the state of some controls. */

typedef struct {
  double is_on, shape, frequency, level, phase;
} TwWaveChoice;

typedef struct {
  double origin; /* 0 for each scene's preset, or else 1 + a TwSignalKind */
  double size;
  gboolean hides_size; /* the scene has its own control for it */
  TwWaveChoice waves[TW_LESSON_MAX_WAVES];

  TwSource *source;
  double frame_size, start, channel; /* seconds; an index of `channels` */
  size_t window_length;              /* if a selection cut the frame short, or else 0 */
  GArray *channels;                  /* of TwName */
} TwSignalChoice;

/* Ending in NULL. Their widgets must be rebuilt when the source changes, as its channels do. */
extern const TwControl *const tw_signal_controls[];

void tw_signal_choice_init(TwSignalChoice *choice);
void tw_signal_choice_clear(TwSignalChoice *choice);

/* Everything but the source and the place in it goes back to how it began. */
void tw_signal_choice_reset(TwSignalChoice *choice);

void tw_signal_choice_set(TwSignalChoice *choice, const TwControl *control, double value);
void tw_signal_choice_set_source(TwSignalChoice *choice, TwSource *source);
void tw_signal_choice_move_to(TwSignalChoice *choice, gint64 start);

/* Chooses the newest frame of a source that has grown, or has stopped growing. */
void tw_signal_choice_follow(TwSignalChoice *choice, TwSource *source);

/* Chooses the same frame as the Analyse page transforms. There must be a source. */
void tw_signal_choice_set_frame(TwSignalChoice *choice, const TwSettings *settings, gint64 start,
                                int channel);

gboolean tw_signal_choice_is(const TwSignalChoice *choice, TwSignalKind kind);

/* Returns FALSE if the scene must supply the signal: none is chosen, or no file is open. */
gboolean tw_signal_choice_get_spec(const TwSignalChoice *choice, const float *drawing,
                                   TwSignalSpec *spec);
