#pragma once

#include "analysis/tw-kept-audio.h"

/* While a source has a residence, its audio may stay on a device, and scans of it run there without
 * reading it. This is for a caller that analyses the same audio again and again, and not for a live
 * input. */
typedef struct TwResidence TwResidence;

/* Keeps nothing until a scan shows that it would pay, and then uploads in the background. */
TwResidence *tw_residence_new(TwSource *source);

/* Uploads before it returns, and only this once. */
TwResidence *tw_residence_new_on(TwSource *source, TwDevice *device, unsigned threads,
                                 GCancellable *cancellable, GError **error);

/* Never waits, so the main thread may call it. */
void tw_residence_free(TwResidence *residence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwResidence, tw_residence_free)

/* The rest is for scans, in any thread. */

/* A new reference to what is kept of the source where that backend may use it, or NULL. */
TwKeptAudio *tw_residence_find_audio(TwSource *source, const char *backend);

/* Tells of a scan that had to read some of `span`. Where only a part of the audio fits the device,
 * that part follows the scans that are `in_view`. */
void tw_residence_note_scan(TwSource *source, const TwEngineJob *job, TwSpan span,
                            gboolean is_in_view);

/* After the device has failed: gives up that audio, and keeps no more for the same backend. */
void tw_residence_abandon(const TwKeptAudio *audio);
