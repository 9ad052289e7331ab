#pragma once

#include "ui/learn/tw-scene-view.h"
#include "ui/learn/tw-signal-panel.h"

/* The lecturer's deck. It adds these actions to the page's: add-slide, save-deck, choose-deck,
 * open-deck (ay), which takes a path, and close-deck. */
typedef struct TwSlideShow TwSlideShow;

/* Puts a slide's scene and state on the page. `idea` is as in TwSceneContext. */
typedef void (*TwShowSlideFunc)(GtkWidget *page, const TwSceneResult *result, int idea);

/* `place` tells which slide is on show. */
TwSlideShow *tw_slide_show_new(GtkWidget *page, GActionMap *actions, TwSceneView *view,
                               TwSignalPanel *panel, GtkLabel *place, TwShowSlideFunc show);
void tw_slide_show_free(TwSlideShow *self);

/* Returns FALSE unless a deck has been opened, whose slides then take the place of the parts. */
gboolean tw_slide_show_turn(TwSlideShow *self, int slides);
