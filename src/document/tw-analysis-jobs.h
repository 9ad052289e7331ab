#pragma once

#include "analysis/tw-spectrogram.h"
#include "analysis/tw-waveform.h"
#include "document/tw-findings.h"
#include "document/tw-job.h"

/* The Analyse page's work, as it runs in a worker. Each job posts something to look at within
 * moments, then better results as they come, and returns the exact one. */

typedef struct {
  TwSource *source;
  TwSettings settings;
  int n_columns, n_rows; /* spectrogram and waveform */
  TwSpan span;           /* waveform */
  TwSpectrum *reference; /* spectrum; may be NULL */
  TwFindings *known;     /* spectrum: if not NULL, only its levels are made anew */
  gboolean wants_distortion;
} TwAnalysisRequest;

/* Takes references to what the request points at. */
TwAnalysisRequest *tw_analysis_request_copy(const TwAnalysisRequest *request);
void tw_analysis_request_free(gpointer request);

gpointer tw_run_spectrum_job(TwJob *job, gpointer request, GError **error);    /* TwFindings */
gpointer tw_run_spectrogram_job(TwJob *job, gpointer request, GError **error); /* TwSpectrogram */
gpointer tw_run_waveform_job(TwJob *job, gpointer request, GError **error);    /* TwWaveform */
