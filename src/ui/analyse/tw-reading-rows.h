#pragma once

#include "document/tw-analyser.h"

/* Results in the words of the window's tables. */
typedef struct {
  GPtrArray *rows;  /* as TwTableView takes them */
  GString *caption; /* the band, the weighting and the unit */
  GString *notes;   /* why figures are missing */
} TwReadingRows;

TwReadingRows tw_reading_rows_of_peaks(const TwFindings *findings, const GArray *peaks,
                                       const TwSettings *settings);
TwReadingRows tw_reading_rows_of_levels(const TwLayerResult *layers, int n_layers);
TwReadingRows tw_reading_rows_of_distortion(const TwDistortion *distortion);

void tw_reading_rows_clear(TwReadingRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwReadingRows, tw_reading_rows_clear)
