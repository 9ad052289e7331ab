#pragma once

#include "report/tw-report-parts.h"

/* Curves that share their rows, as CSV columns or JSON arrays. They are printed as they are worked
 * out, since there may be millions of rows. */

typedef struct TwColumn TwColumn;
struct TwColumn {
  char *name;
  /* NAN where there is no value. */
  double (*get)(const TwColumn *column, size_t row);
  gconstpointer data;
  const TwReportEntry *entry;
  int trace;
  gboolean is_exact; /* printed in full, and not to four decimals */
};

/* An array of TwColumn that frees their names. */
GArray *tw_columns_new(void);

void tw_columns_print_csv(const GArray *columns, size_t n_rows, FILE *out);

/* The first `n_plain` become members of the open object and any others go into its member "levels".
 * The object is then closed. */
void tw_columns_print_json(const GArray *columns, guint n_plain, size_t n_rows, FILE *out);

/* "ch1", with the prefix and, for a column among those of several files, its file's name first. */
char *tw_columns_name_trace(const char *file, const char *prefix, const TwOrigin *origin,
                            int trace);
