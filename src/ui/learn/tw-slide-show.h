#pragma once

#include "ui/learn/tw-scene-view.h"
#include "ui/learn/tw-signal-panel.h"

/* The lecturer's deck. It adds these actions to the page's: add-slide, remove-slide, start-deck,
 * save-deck, choose-deck, open-deck (ay), which takes a path, and close-deck. It asks before slides
 * that are not saved would be lost, also to the window's closing.
 *
 * It emits "slide-ready" with the TwSceneResult to show and its idea, as in TwSceneContext, and
 * "changed" when the slides or the place among them have. Dispose of it before the view. */
#define TW_TYPE_SLIDE_SHOW (tw_slide_show_get_type())
G_DECLARE_FINAL_TYPE(TwSlideShow, tw_slide_show, TW, SLIDE_SHOW, GObject)

/* `place` tells which slide is on show. */
TwSlideShow *tw_slide_show_new(GActionMap *actions, TwSceneView *view, TwSignalPanel *panel,
                               GtkLabel *place);

/* Whether the slides take the place of the parts. */
gboolean tw_slide_show_is_on(TwSlideShow *self);
gboolean tw_slide_show_can_turn(TwSlideShow *self, int slides);

/* Returns tw_slide_show_is_on(). */
gboolean tw_slide_show_turn(TwSlideShow *self, int slides);
