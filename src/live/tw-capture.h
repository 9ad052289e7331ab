#pragma once

#include "audio/live/tw-take.h"
#include "live/tw-inputs.h"

/* A GStreamer pipeline that appends what an input hears to a take, on a thread of its own. */
typedef struct TwCapture TwCapture;

/* In a worker: it returns once the first samples have come. With a `take`, it goes on with that
 * one, after a gap; otherwise it makes one that keeps `seconds`, in the input's own format. */
TwCapture *tw_capture_start(const TwInputDevice *input, TwTake *take, double seconds,
                            GCancellable *cancellable, GError **error);

/* Nothing is appended once this returns. It does not wait for the device. */
void tw_capture_free(TwCapture *capture);

TwTake *tw_capture_get_take(TwCapture *capture);

/* Fails if the input has. */
gboolean tw_capture_check(TwCapture *capture, GError **error);
