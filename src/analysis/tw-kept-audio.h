#pragma once

#include "analysis/tw-settings.h"
#include "compute/tw-resident.h"

/* A span of a source, with every channel, resident on a device. Counted, and never changed. */
typedef struct {
  TwSpan span;
  TwResident *resident;
  double *energies; /* by block of frames, then channel, mid and side */
  gatomicrefcount references;
} TwKeptAudio;

/* Reads and uploads all of the audio or, if the device lacks the room, as much round the middle of
 * `wanted` as fits. */
TwKeptAudio *tw_kept_audio_new(TwSource *source, TwDevice *device, TwSpan wanted, unsigned threads,
                               GCancellable *cancellable, GError **error);
TwKeptAudio *tw_kept_audio_ref(TwKeptAudio *audio);
void tw_kept_audio_unref(TwKeptAudio *audio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwKeptAudio, tw_kept_audio_unref)

/* One channel, counted from 1, or mid or side, from that frame of the source on. */
TwResidentSignal tw_kept_audio_get_signal(const TwKeptAudio *audio, int channel, gint64 start);

/* Adds each trace's sum of squares over a part of the span to `energies`. It reads only the part's
 * very ends from the source. */
gboolean tw_kept_audio_add_energies(const TwKeptAudio *audio, TwSource *source,
                                    const TwSettings *settings, TwSpan part, double *energies,
                                    GCancellable *cancellable, GError **error);
