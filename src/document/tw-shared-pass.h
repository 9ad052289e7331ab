#pragma once

#include "analysis/tw-spectrum.h"

/* Hands the spectrum and the waveform of the spectrogram's pass over the audio to the jobs that
 * would otherwise read it too. If the pass gives none, or never runs, they work on their own. */
typedef struct TwSharedPass TwSharedPass;

TwSharedPass *tw_shared_pass_new(void);
TwSharedPass *tw_shared_pass_ref(TwSharedPass *pass);
void tw_shared_pass_unref(TwSharedPass *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSharedPass, tw_shared_pass_unref)

/* For the job that runs it. Progress also tells that the pass is slow. Waveforms are copied, and
 * may be unfinished. */
void tw_shared_pass_set_progress(TwSharedPass *pass, double fraction, double seconds_left);
void tw_shared_pass_set_spectrum(TwSharedPass *pass, TwSpectrum *spectrum);
void tw_shared_pass_set_waveform(TwSharedPass *pass, const TwWaveform *waveform);
void tw_shared_pass_end(TwSharedPass *pass);

/* For the others. Each passes the progress on, and gives up when it is cancelled. */

/* NULL if there is none, or `unless_slow` and the pass is slow. */
TwSpectrum *tw_shared_pass_await_spectrum(TwSharedPass *pass, gboolean unless_slow,
                                          const TwMonitor *monitor);

/* The next waveform, or NULL if no more will come. */
TwWaveform *tw_shared_pass_await_waveform(TwSharedPass *pass, const TwMonitor *monitor);
