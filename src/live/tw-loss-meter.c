#include "live/tw-loss-meter.h"

#include <math.h>

#define PERIOD_S 0.5
#define STEADY_S 0.015    /* between two periods, once the input has caught up */
#define LEAST_LOSS_S 0.08 /* servers move their latency by less, and clocks drift by far less */

static double end_period(TwLossMeter *meter, gint64 *position) {
  gboolean is_steady = meter->n_periods > 0 && fabs(meter->least - meter->least_before) < STEADY_S;
  gboolean has_usual = meter->n_periods > 1;
  meter->least_before = meter->least;
  if (!is_steady) {
    meter->n_periods = MAX(meter->n_periods, 1);
    return 0;
  }
  double lost = has_usual ? meter->least - meter->usual : 0;
  *position = meter->suspect;
  meter->n_periods = 2;
  meter->usual = meter->least;
  meter->longest_wait = 0;
  return lost > LEAST_LOSS_S ? lost : 0;
}

double tw_loss_meter_add(TwLossMeter *meter, double now, double heard, gint64 *position) {
  double lost = 0;
  gint64 start = *position;
  gboolean is_first = meter->last_arrival == 0;
  if (is_first || now - meter->period_start >= PERIOD_S) {
    lost = is_first ? 0 : end_period(meter, position);
    meter->period_start = now;
    meter->least = INFINITY;
  }
  /* A server first hands over what it has kept through a stall, and the gap comes after that. */
  double wait = is_first ? 0 : now - meter->last_arrival;
  if (wait > meter->longest_wait || now - heard < meter->suspect_lateness - STEADY_S) {
    meter->longest_wait = MAX(meter->longest_wait, wait);
    meter->suspect = start;
    meter->suspect_lateness = now - heard;
  }
  meter->last_arrival = now;
  meter->least = MIN(meter->least, now - heard);
  return lost;
}
