#pragma once

#include "analysis/tw-spectrogram.h"
#include "analysis/tw-waveform.h"
#include "document/tw-findings.h"
#include "document/tw-job.h"
#include "document/tw-shared-pass.h"

/* The Analyse page's work, as it runs in a worker. Each job posts something to look at within
 * moments, then better results as they come, and returns the exact one. */

typedef struct {
  TwQuery query;
  TwResults wanted;      /* findings */
  TwFindings *known;     /* findings: the parts that are still right; may be NULL */
  int n_columns, n_rows; /* spectrogram and waveform */
  TwSpan span;           /* waveform */

  /* Optional. The spectrogram's job runs it, and the other two wait for their parts. */
  TwSharedPass *pass;
  struct {
    gboolean has_spectrum;
    TwSettings spectrum;
    int waveform_columns; /* 0 for none */
  } shared;               /* spectrogram: what its pass is to give */
} TwAnalysisRequest;

/* Takes references to what the request points at. */
TwAnalysisRequest *tw_analysis_request_copy(const TwAnalysisRequest *request);
void tw_analysis_request_free(gpointer request);

gpointer tw_run_findings_job(TwJob *job, gpointer request, GError **error);    /* TwFindings */
gpointer tw_run_measurement_job(TwJob *job, gpointer request, GError **error); /* TwFindings */
gpointer tw_run_spectrogram_job(TwJob *job, gpointer request, GError **error); /* TwSpectrogram */
gpointer tw_run_waveform_job(TwJob *job, gpointer request, GError **error);    /* TwWaveform */
