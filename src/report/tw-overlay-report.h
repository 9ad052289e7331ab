#pragma once

#include "report/tw-columns.h"

/* A report of levels over frequency for one file or several: spectra, or bands. In CSV the files
 * share their rows; in JSON each has its own. */
typedef struct {
  TwResults results;
  TwOrigin (*get_origin)(const TwReportEntry *entry);
  size_t (*count_rows)(const TwReportEntry *entry);
  /* The columns that name the rows of that entry. */
  void (*add_frequencies)(GArray *columns, const TwReportEntry *entry);
  /* An entry's level, without its gain, at a row of `rows_of`; NAN if it has none there. */
  double (*get_level)(const TwReportEntry *entry, int trace, const TwReportEntry *rows_of,
                      size_t row);
  /* More JSON members, or comments if `builder` is NULL, and more columns. */
  void (*add_extras)(const TwReportEntry *entry, JsonBuilder *builder, FILE *out,
                     const char *prefix, GArray *columns);
} TwOverlayKind;

GBytes *tw_overlay_report(const TwReport *report, const TwOverlayKind *kind, GError **error);
