#pragma once

#include "analysis/tw-spectrum.h"

#define TW_MAX_SPECTROGRAM_CELLS ((gint64)1 << 27) /* channels × columns × rows */

typedef enum {
  TW_COLUMN_EMPTY,
  TW_COLUMN_DRAFT, /* stands in with a nearby frame */
  TW_COLUMN_EXACT,
} TwColumnState;

/* Levels over the selection's time and the view's frequencies. Each cell holds the highest level
 * of the frames and bins that lie in it or, by reassignment, were moved to it. Counted; it changes
 * only while it is being filled. */
typedef struct {
  TwOrigin origin;
  TwFrameGrid grid;
  int n_columns, n_rows;
  double *row_edges;        /* in bins: where each row begins, and where the last one ends */
  float *db;                /* by trace, then column, then row, low frequencies first */
  guint8 *states;           /* a TwColumnState by trace, then column */
  double floor_db, peak_db; /* of the background and of the highest cell; NAN if all is silent */
} TwSpectrogram;

/* An empty one, with a column a frame and a row a bin unless that is more than the most given. A
 * reassigned one always has `most_rows`, which may be finer than bins. */
TwSpectrogram *tw_spectrogram_new(TwSource *source, const TwSettings *settings, int most_columns,
                                  int most_rows, GError **error);
TwSpectrogram *tw_spectrogram_copy(const TwSpectrogram *spectrogram, GError **error);
TwSpectrogram *tw_spectrogram_ref(TwSpectrogram *spectrogram);
void tw_spectrogram_unref(TwSpectrogram *spectrogram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSpectrogram, tw_spectrogram_unref)

/* Fills it from a few frames. If that is all of them, it is no longer a draft. */
gboolean tw_spectrogram_fill_draft(TwSpectrogram *spectrogram, TwSource *source,
                                   const TwMonitor *monitor, GError **error);

/* Fills it from every frame. One more frame, ending on the last sample, joins the last column. */
gboolean tw_spectrogram_fill(TwSpectrogram *spectrogram, TwSource *source, const TwMonitor *monitor,
                             GError **error);

/* For one whose columns were copied in. Filling does this itself. */
void tw_spectrogram_find_floor_and_peak(TwSpectrogram *spectrogram);

/* What else may come of filling it. tw-one-pass.h says when. */
typedef struct {
  const TwSettings *spectrum_settings; /* or NULL, for no spectrum */
  TwSpectrum *spectrum;                /* the result, which the caller owns */
  TwWaveform *waveform;                /* or NULL; as in TwPowerScan */
} TwByproducts;

gboolean tw_spectrogram_fill_with(TwSpectrogram *spectrogram, TwSource *source,
                                  TwByproducts *byproducts, const TwMonitor *monitor,
                                  GError **error);

/* Whether that would end so soon that a draft is of no use. */
gboolean tw_spectrogram_is_quick(const TwSpectrogram *spectrogram, TwSource *source,
                                 const TwByproducts *byproducts);

static inline float *tw_spectrogram_get_column(const TwSpectrogram *spectrogram, int trace,
                                               int column) {
  return spectrogram->db + ((size_t)trace * spectrogram->n_columns + column) * spectrogram->n_rows;
}

/* Where a column begins, in seconds, and a row, in Hz. One past the last gives the far edge. */
double tw_spectrogram_get_column_edge(const TwSpectrogram *spectrogram, int column);
double tw_spectrogram_get_row_edge(const TwSpectrogram *spectrogram, int row);

/* The settings that fill a view of `span`, `n_columns` pixels wide: frames centred on its very
 * ends, and overlapping more than asked where that adds detail at little cost. */
TwSettings tw_spectrogram_fit_view(const TwSettings *settings, const TwSourceInfo *info,
                                   TwSpan span, int n_columns);
