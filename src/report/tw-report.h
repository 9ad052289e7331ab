#pragma once

#include "analysis/tw-spectrogram.h"
#include "document/tw-findings.h"

/* Results as the content of data files. Nothing is written here. */

typedef enum {
  TW_REPORT_TEXT, /* a table for the terminal; CSV where there is none */
  TW_REPORT_CSV,
  TW_REPORT_JSON,
} TwReportFormat;

/* JSON or CSV by the path's ending, and else text. */
TwReportFormat tw_report_format_of(const char *path);

typedef struct {
  char *file; /* for people: valid UTF-8 */
  TwFindings *findings;
  double gain_db; /* spectra and bands: added, to match the first file's loudness */
} TwReportEntry;

typedef struct {
  TwReportFormat format;
  const TwReportEntry *entries;
  guint n_entries;
  gboolean is_list;         /* several files were asked for: a file column, or a JSON array */
  gboolean has_differences; /* spectra and bands: each later file less the first, too */
  guint n_peaks;
  const TwScaling *scaling; /* peaks: the calibration for their levels; may be NULL */
  char **warnings;          /* for every entry, before its own; may be NULL */
} TwReport;

/* Each needs its own part of the findings. The spectrum's has the pinned reference, if there is
 * one, and the peaks' has the distortion, if that has been measured. */
GBytes *tw_report_spectrum(const TwReport *report, GError **error);
GBytes *tw_report_peaks(const TwReport *report, GError **error);
GBytes *tw_report_levels(const TwReport *report, GError **error);
GBytes *tw_report_bands(const TwReport *report, GError **error);
GBytes *tw_report_distortion(const TwReport *report, GError **error);
GBytes *tw_report_response(const TwReport *report, GError **error); /* of one entry */

GBytes *tw_report_spectrogram_npy(const TwSpectrogram *spectrogram, GError **error);

/* One channel of 32-bit floats. */
GBytes *tw_report_wav(const float *samples, size_t count, double sample_rate, GError **error);
