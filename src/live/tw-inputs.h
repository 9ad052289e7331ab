#pragma once

#include <gst/gst.h>

/* The microphones and monitors of outputs that can be listened to. It asks nothing of the sound
 * system until it is first refreshed, and then follows plugging and unplugging.
 *
 * Signals: "changed"; "refreshed", after "changed", when a refresh is over. */
#define TW_TYPE_INPUTS (tw_inputs_get_type())
G_DECLARE_FINAL_TYPE(TwInputs, tw_inputs, TW, INPUTS, GObject)

typedef struct {
  char *id;    /* the sound system's name for it */
  char *label; /* valid UTF-8 */
  gboolean is_default, is_on_pulse_server;
  GstDevice *device;
} TwInputDevice;

TwInputDevice *tw_input_device_copy(const TwInputDevice *input);
void tw_input_device_free(TwInputDevice *input);

TwInputs *tw_inputs_new(void);

/* Connects afresh, in a worker, since a server that has restarted tells nobody. */
void tw_inputs_refresh(TwInputs *self);

/* Of TwInputDevice, until the next change. */
const GPtrArray *tw_inputs_get_all(TwInputs *self);

/* By its id or its label, or else the desktop's default if `name` is NULL. */
const TwInputDevice *tw_inputs_find(TwInputs *self, const char *name, GError **error);
