#pragma once

#include "analysis/tw-spectrogram.h"
#include "analysis/tw-waveform.h"
#include "document/tw-document.h"
#include "document/tw-findings.h"

/* Keeps the Analyse page's results in step with the document, redoing only what a change touches.
 * A result stays until the next is ready, or other audio is opened. It knows nothing of widgets.
 *
 * Signals: "spectrum-changed", "timeline-changed" and "measurement-changed"; "activity" when work
 * starts or ends; "failed" with a GError. */
#define TW_TYPE_ANALYSER (tw_analyser_get_type())
G_DECLARE_FINAL_TYPE(TwAnalyser, tw_analyser, TW, ANALYSER, GObject)

TwAnalyser *tw_analyser_new(TwDocument *document);
TwDocument *tw_analyser_get_document(TwAnalyser *self);

/* The stretch of audio that the timeline shows, and the size of one of its panels in pixels. */
void tw_analyser_set_viewport(TwAnalyser *self, TwSpan span, int n_columns, int n_rows);

/* Each is NULL until there is one. The spectrum is of the frame under the playhead if there is a
 * playhead, or else of the selection. */
const TwFindings *tw_analyser_get_findings(TwAnalyser *self);
TwSpectrogram *tw_analyser_get_spectrogram(TwAnalyser *self);
const TwWaveform *tw_analyser_get_waveform(TwAnalyser *self);

/* The TwPeaks of the frequencies in view. There must be findings. "peaks-changed" is emitted when
 * these change, and with all new findings. */
GArray *tw_analyser_get_visible_peaks(TwAnalyser *self);

/* Which of TW_RESULT_MEASUREMENTS to keep up to date; at first none. They are of the selection. */
void tw_analyser_set_wanted(TwAnalyser *self, TwResults wanted);
TwResults tw_analyser_get_wanted(TwAnalyser *self);

/* The reference of a response. Without one it is what was played while the audio was heard, and
 * failing that NULL, for the audio's first channel. */
void tw_analyser_set_stimulus(TwAnalyser *self, TwSource *stimulus);
TwSource *tw_analyser_get_stimulus(TwAnalyser *self);

/* Findings that hold that one measurement. NULL from the moment that it is stale until it is ready,
 * and if it failed; `error`, which may be NULL, then borrows the reason. */
const TwFindings *tw_analyser_get_measurement(TwAnalyser *self, TwResults which,
                                              const GError **error);

/* The same for any of the document's layers, and also for TW_RESULT_CURVE. Overlaid files have only
 * curve, levels and bands. */
const TwFindings *tw_analyser_get_layer_findings(TwAnalyser *self, int layer, TwResults which,
                                                 const GError **error);

typedef struct {
  const TwFindings *findings;
  double gain_db; /* matches its loudness to the first layer's; 0 if it is not to be matched */
  int index;      /* among the document's layers */
  gboolean is_hidden;
} TwLayerResult;

/* The layers whose TW_RESULT_CURVE, _LEVELS or _BANDS is ready, and their number: 0 until the first
 * layer's is. "spectrum-changed" and "measurement-changed" both tell of a change. */
int tw_analyser_list_layers(TwAnalyser *self, TwResults which, TwLayerResult layers[TW_MAX_LAYERS]);

/* Keeps the present spectrum as the reference, or lets the reference go. */
void tw_analyser_set_pinned(TwAnalyser *self, gboolean is_pinned);

typedef enum {
  TW_ANALYSER_DONE,
  TW_ANALYSER_BUSY,
  TW_ANALYSER_HALTED, /* stopped or failed: the results are drafts, or from before */
} TwAnalyserState;

TwAnalyserState tw_analyser_get_state(TwAnalyser *self);
void tw_analyser_get_progress(TwAnalyser *self, double *fraction, double *seconds_left);
void tw_analyser_stop(TwAnalyser *self);
void tw_analyser_resume(TwAnalyser *self);
