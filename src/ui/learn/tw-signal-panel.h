#pragma once

#include "document/tw-document.h"
#include "learn/tw-deck.h"

#include <gtk/gtk.h>

/* The controls that choose the signal for every lesson. They activate "learn.set-signal". The panel
 * emits "changed" after each change of the choice. */
#define TW_TYPE_SIGNAL_PANEL (tw_signal_panel_get_type())
G_DECLARE_FINAL_TYPE(TwSignalPanel, tw_signal_panel, TW, SIGNAL_PANEL, GtkBox)

void tw_signal_panel_set_control(TwSignalPanel *self, const TwControl *control, double value);

/* For a scene that has its own control for the size. */
void tw_signal_panel_hide_size(TwSignalPanel *self, gboolean hides_size);

/* Takes the document's source from now on, and its playhead while another page is on show. Live
 * audio that starts while the lessons are on show becomes their signal. Its frame is the newest,
 * and stays there at a pause. */
void tw_signal_panel_follow(TwSignalPanel *self, TwDocument *document);
gboolean tw_signal_panel_has_source(TwSignalPanel *self);

/* As the functions of TwSignalChoice. The first needs a source. */
void tw_signal_panel_set_frame(TwSignalPanel *self, const TwSettings *settings, gint64 start,
                               int channel);
gboolean tw_signal_panel_get_spec(TwSignalPanel *self, TwSignalSpec *spec);

/* Tells the student if the signal in the figure is not the one that was chosen. */
void tw_signal_panel_update_note(TwSignalPanel *self, const TwSceneResult *shown);

/* Adds a slide with the chosen signal to a deck, and chooses a slide's signal. */
void tw_signal_panel_add_slide(TwSignalPanel *self, GPtrArray *deck, const TwScene *scene,
                               const TwSceneContext *context);
void tw_signal_panel_show_slide(TwSignalPanel *self, const TwSlide *slide);
