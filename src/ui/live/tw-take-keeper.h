#pragma once

#include "live/tw-listener.h"

#include <gtk/gtk.h>

/* Saves a paused take, and asks before one that is not saved is dropped. `widget` is any widget in
 * the window. */

void tw_take_save(GtkWidget *widget, TwListener *listener);

/* Whether audio from before a pause is neither saved nor recorded nor given up. Without a pause
 * Live is only a meter, which closes with no question. */
gboolean tw_take_is_at_risk(TwListener *listener);
void tw_take_give_up(TwListener *listener);

/* What would drop the take. `run` takes over the data; if it is never called, they are freed. */
typedef struct {
  void (*run)(GtkWidget *widget, gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} TwDeed;

/* Runs the deed at once if no take is at risk. Else it pauses, and runs it once the take has been
 * saved or discarded. */
void tw_take_ask_before(GtkWidget *widget, TwListener *listener, TwDeed deed);
