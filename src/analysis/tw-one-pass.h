#pragma once

#include "analysis/tw-spectrogram.h"

/* The way to an exact spectrogram, and to the spectrum and the waveform that come from the same
 * read and the same transforms. */
typedef struct {
  TwSource *source;
  TwSettings settings;
  int most_columns, most_rows; /* as in tw_spectrogram_new() */
  TwByproducts byproducts;

  /* Optional, and then a slow spectrogram is drafted first. `before_draft` tells that it is slow,
   * and `after_draft` lends it until the pass ends, to be read when the monitor allows. */
  void (*before_draft)(gpointer data);
  void (*after_draft)(const TwSpectrogram *spectrogram, gpointer data);
  gpointer data;
} TwOnePass;

TwSpectrogram *tw_one_pass_run(TwOnePass *pass, const TwMonitor *monitor, GError **error);

/* Whether a spectrogram of these settings has the frames of that spectrum, and no others. */
gboolean tw_one_pass_gives_spectrum(const TwSourceInfo *info, const TwSettings *settings,
                                    const TwSettings *of_spectrum);

/* Whether it reads just that span, and so fast that a waveform may as well wait for it. */
gboolean tw_one_pass_gives_waveform(const TwSourceInfo *info, const TwSettings *settings,
                                    TwSpan span);
