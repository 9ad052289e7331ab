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
