#pragma once

#include <gio/gio.h>

/* How a caller watches and stops a job. */
typedef struct {
  GCancellable *cancellable;
  /* Optional. Called from the job's threads, one at a time, at moments when the growing result may
   * be read. `seconds_left` is negative if unknown. */
  void (*on_progress)(double fraction, double seconds_left, gpointer data);
  gpointer data;
} TwMonitor;

static inline void tw_monitor_report(const TwMonitor *monitor, double fraction,
                                     double seconds_left) {
  if (monitor->on_progress)
    monitor->on_progress(fraction, seconds_left, monitor->data);
}

/* One part of a job, which runs from the fraction `from` of the whole to `to`. */
typedef struct {
  const TwMonitor *whole;
  double from, to;
  TwMonitor own;
} TwStage;

static inline void tw_stage_report(double fraction, double seconds_left, gpointer data) {
  const TwStage *stage = data;
  tw_monitor_report(stage->whole, stage->from + fraction * (stage->to - stage->from), -1);
}

/* The monitor to hand to that part. */
static inline const TwMonitor *tw_stage_begin(TwStage *stage) {
  stage->own = (TwMonitor){stage->whole->cancellable, tw_stage_report, stage};
  return &stage->own;
}
