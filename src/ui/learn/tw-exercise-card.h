#pragma once

#include "ui/learn/tw-scene-view.h"

/* Poses a scene's exercise and judges the answers. It emits "solved" for a right answer that was
 * not shown first, and "worked", with the scene's state, to put the worked answer in the figure. */
#define TW_TYPE_EXERCISE_CARD (tw_exercise_card_get_type())
G_DECLARE_FINAL_TYPE(TwExerciseCard, tw_exercise_card, TW, EXERCISE_CARD, GtkBox)

/* The state is borrowed. */
void tw_exercise_card_show(TwExerciseCard *self, const TwScene *scene, gconstpointer state);

/* Exercises are on the scene's own signal. With another, the card only suggests what to try. */
void tw_exercise_card_set_preset(TwExerciseCard *self, gboolean is_preset);
