#pragma once

#include "analysis/tw-spectrogram.h"
#include "analysis/tw-waveform.h"
#include "document/tw-findings.h"
#include "document/tw-job.h"

/* The Analyse page's work, as it runs in a worker. Each job posts something to look at within
 * moments, then better results as they come, and returns the exact one. */

typedef struct {
  TwQuery query;
  TwResults wanted;      /* findings */
  TwFindings *known;     /* findings: the parts that are still right; may be NULL */
  int n_columns, n_rows; /* spectrogram and waveform */
  TwSpan span;           /* waveform */
} TwAnalysisRequest;

/* Takes references to what the request points at. */
TwAnalysisRequest *tw_analysis_request_copy(const TwAnalysisRequest *request);
void tw_analysis_request_free(gpointer request);

gpointer tw_run_findings_job(TwJob *job, gpointer request, GError **error);    /* TwFindings */
gpointer tw_run_measurement_job(TwJob *job, gpointer request, GError **error); /* TwFindings */
gpointer tw_run_spectrogram_job(TwJob *job, gpointer request, GError **error); /* TwSpectrogram */
gpointer tw_run_waveform_job(TwJob *job, gpointer request, GError **error);    /* TwWaveform */
