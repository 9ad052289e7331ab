#pragma once

#include <glib.h>

/* Finds the losses that a sound server keeps quiet about, as when it suspends an input: less audio
 * has come than time has passed, and the input does not catch up. Start from all zeros. */
typedef struct {
  int n_periods;
  double period_start, last_arrival;
  double least, least_before, usual; /* lateness: in this period, in the last, and with no loss */
  double longest_wait;
  gint64 suspect; /* where the input caught up after that wait, as far as it has */
  double suspect_lateness;
} TwLossMeter;

/* Audio that begins at `position` has arrived at the time `now`, and makes `heard` seconds in all.
 * Returns the seconds that are now known to be lost, if any, and `position` is then about where
 * the gap lies. That takes a second or two. */
double tw_loss_meter_add(TwLossMeter *meter, double now, double heard, gint64 *position);
