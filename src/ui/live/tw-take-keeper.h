#pragma once

#include "live/tw-listener.h"

#include <gtk/gtk.h>

/* Saves a paused take, and asks before one that is not saved is dropped. `widget` is any widget in
 * the window. */

void tw_take_save(GtkWidget *widget, TwListener *listener);

/* Whether it is paused, and neither saved nor recorded nor given up. */
gboolean tw_take_is_at_risk(TwListener *listener);
void tw_take_give_up(TwListener *listener);

/* What would drop the take. `run` takes over the data; if it is never called, they are freed. */
typedef struct {
  void (*run)(GtkWidget *widget, gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} TwDeed;

/* Runs the deed at once if no take is at risk, or else once that has been saved or discarded. */
void tw_take_ask_before(GtkWidget *widget, TwListener *listener, TwDeed deed);
