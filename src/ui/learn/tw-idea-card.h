#pragma once

#include "learn/tw-lesson.h"

#include <gtk/gtk.h>

/* A part's title, the text of one idea with its terms, and the buttons that activate "learn.build".
 */
#define TW_TYPE_IDEA_CARD (tw_idea_card_get_type())
G_DECLARE_FINAL_TYPE(TwIdeaCard, tw_idea_card, TW, IDEA_CARD, GtkBox)

/* `idea` counts from 1. `onward` labels the button after the last idea, and NULL hides it. */
void tw_idea_card_show(TwIdeaCard *self, const TwScene *scene, int idea, gboolean has_part_before,
                       const char *onward);
