#include "document/tw-shared-pass.h"

enum {
  POLL_US = 10000
};

struct TwSharedPass {
  GMutex mutex; /* guards the rest */
  GCond changed;
  gboolean is_slow, has_ended;
  double fraction, seconds_left;
  TwSpectrum *spectrum;
  TwWaveform *waveform; /* until it is taken */
};

TwSharedPass *tw_shared_pass_new(void) {
  TwSharedPass *self = g_atomic_rc_box_new0(TwSharedPass);
  g_mutex_init(&self->mutex);
  g_cond_init(&self->changed);
  self->seconds_left = -1;
  return self;
}

TwSharedPass *tw_shared_pass_ref(TwSharedPass *self) {
  return g_atomic_rc_box_acquire(self);
}

static void pass_clear(gpointer data) {
  TwSharedPass *self = data;
  g_clear_pointer(&self->spectrum, tw_spectrum_unref);
  g_free(self->waveform);
  g_cond_clear(&self->changed);
  g_mutex_clear(&self->mutex);
}

void tw_shared_pass_unref(TwSharedPass *self) {
  g_atomic_rc_box_release_full(self, pass_clear);
}

void tw_shared_pass_set_progress(TwSharedPass *self, double fraction, double seconds_left) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  self->fraction = fraction;
  self->seconds_left = seconds_left;
  if (!self->is_slow)
    g_cond_broadcast(&self->changed);
  self->is_slow = TRUE;
}

void tw_shared_pass_set_spectrum(TwSharedPass *self, TwSpectrum *spectrum) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  self->spectrum = tw_spectrum_ref(spectrum);
}

void tw_shared_pass_set_waveform(TwSharedPass *self, const TwWaveform *waveform) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  g_free(self->waveform);
  self->waveform = tw_waveform_copy(waveform);
  g_cond_broadcast(&self->changed);
}

void tw_shared_pass_end(TwSharedPass *self) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  self->has_ended = TRUE;
  g_cond_broadcast(&self->changed);
}

/* Returns whether there may be more to wait for. */
static gboolean wait_a_moment(TwSharedPass *self, const TwMonitor *monitor) {
  if (self->has_ended || g_cancellable_is_cancelled(monitor->cancellable))
    return FALSE;
  tw_monitor_report(monitor, self->fraction, self->seconds_left);
  g_cond_wait_until(&self->changed, &self->mutex, g_get_monotonic_time() + POLL_US);
  return TRUE;
}

TwSpectrum *tw_shared_pass_await_spectrum(TwSharedPass *self, gboolean unless_slow,
                                          const TwMonitor *monitor) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  while (!(unless_slow && self->is_slow) && wait_a_moment(self, monitor))
    continue;
  return self->spectrum ? tw_spectrum_ref(self->spectrum) : NULL;
}

TwWaveform *tw_shared_pass_await_waveform(TwSharedPass *self, const TwMonitor *monitor) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  while (!self->waveform && wait_a_moment(self, monitor))
    continue;
  return g_steal_pointer(&self->waveform);
}
