#pragma once

#include "analysis/tw-residence.h"
#include "document/tw-analyser.h"
#include "document/tw-analysis-jobs.h"
#include "document/tw-visible-peaks.h"

/* What the analyser's files share: tw-analyser.c has the plots' tasks, tw-analyser-measurements.c
 * the measurements and the overlaid files, and live/tw-analyser-live.c audio that grows. */

enum {
  MEASUREMENTS_PER_LAYER = 5,
  GRACE_MS = 120
};

typedef enum {
  SPECTRUM,
  SPECTROGRAM,
  OVERVIEW,
  DETAIL,
  FIRST_MEASUREMENT,
  N_TASKS = FIRST_MEASUREMENT + TW_MAX_LAYERS * MEASUREMENTS_PER_LAYER
} TaskId;

typedef struct {
  TwAnalyser *analyser;
  TwJobSlot *slot;
  TwAnalysisRequest asked; /* its pointers only tell requests apart; no source if none is valid */
  gboolean is_halted;
  TwFindings *measured; /* a measurement's result, or else its error */
  GError *error;
  double asked_at, due; /* on the clock, for a live measurement */
} Task;

typedef struct TwLiveAnalysis TwLiveAnalysis;

struct _TwAnalyser {
  GObject parent;
  TwDocument *document;
  Task tasks[N_TASKS];
  TwResidence *residence; /* of the document's source; or NULL */
  TwSpan view;
  int n_columns, n_rows;
  TwResults wanted;
  TwSource *stimulus;
  TwSpectrum *reference;
  TwFindings *findings;
  gboolean are_findings_current; /* exact, and for the frames last asked for */
  TwVisiblePeaks *visible_peaks;
  TwSpectrogram *spectrogram;
  TwWaveform *overview, *detail;
  TwLiveAnalysis *live;
};

extern const TwJobClass tw_measurement_job_class;

/* Narrows the selection to the frame at the playhead. Returns FALSE if there is none. */
gboolean tw_analyser_select_playhead(TwAnalyser *self, TwSettings *settings);

void tw_task_ask(Task *task, const TwAnalysisRequest *request);
TwResults tw_task_find_stale(const Task *task, const TwQuery *query);
void tw_task_forget_measurement(Task *task);

void tw_analyser_update_measurements(TwAnalyser *self);
void tw_analyser_update_visible_peaks(TwAnalyser *self);

/* While the document is live, these stand in for the plots' tasks and the first layer's. */
TwLiveAnalysis *tw_live_analysis_new(TwAnalyser *analyser);
void tw_live_analysis_free(TwLiveAnalysis *self);
void tw_live_analysis_forget(TwLiveAnalysis *self);
void tw_live_analysis_update(TwLiveAnalysis *self);
gboolean tw_live_analysis_update_measurement(TwLiveAnalysis *self, Task *task,
                                             const TwAnalysisRequest *request, gboolean is_wanted);
