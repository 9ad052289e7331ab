#pragma once

#include <glib.h>

/* Numbers as people type them. Each parser takes outer spaces and works alike in every locale. It
 * fails with TW_ERROR_USAGE, naming `what` and the range, and then leaves `value` as it was. */

/* Takes a decimal point or comma. "1,500" is refused if both 1.5 and 1500 would be in range. */
gboolean tw_number_parse(const char *text, const char *what, double min, double max, double *value,
                         GError **error);

/* Takes digits or a power such as "2^12". "1.000" and "1,000" are refused, never guessed at. */
gboolean tw_number_parse_integer(const char *text, const char *what, gint64 min, gint64 max,
                                 gint64 *value, GError **error);

/* Takes seconds, m:ss or h:mm:ss, each with decimals. */
gboolean tw_number_parse_time(const char *text, const char *what, double *seconds, GError **error);

/* A GCompareFunc that puts doubles in rising order. */
int tw_number_compare(gconstpointer a, gconstpointer b);

/* The middle one of `count` > 0 values, or the upper of the middle two. It reorders them. */
double tw_number_find_median(double *values, size_t count);

/* Text for data, with a decimal point in every locale. It lives until the enclosing block ends. */
#define TW_ASCII(format, value)                                                                    \
  g_ascii_formatd((char[G_ASCII_DTOSTR_BUF_SIZE]){0}, G_ASCII_DTOSTR_BUF_SIZE, format, value)

/* Text for people, in their locale: three significant digits, from "840 ns" to "2.5 h". */
char *tw_number_format_duration(double seconds);

/* Text for people, in their locale: a position such as "7.250" or "1:02:07.250". */
char *tw_number_format_time(double seconds, int decimals);
