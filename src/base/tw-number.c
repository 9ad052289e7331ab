#include "base/tw-number.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LONGEST_TIME_S 1e9

/* Pasted numbers bring no-break spaces and typographic minus signs with them. */
static char *tidy(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *plain = g_string_new(valid);
  g_string_replace(plain, "\u00a0", " ", 0);
  g_string_replace(plain, "\u202f", " ", 0);
  g_string_replace(plain, "−", "-", 0);
  return g_strstrip(g_string_free(plain, FALSE));
}

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static double decimal_value(const char *typed) {
  g_autofree char *pointed = g_strdelimit(g_strdup(typed), ",", '.');
  return g_ascii_strtod(pointed, NULL) + 0.0; /* the sum turns −0 into 0 */
}

gboolean tw_number_parse(const char *text, const char *what, double min, double max, double *value,
                         GError **error) {
  g_autofree char *typed = tidy(text);
  double number = matches("^[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d+)?$", typed)
                      ? decimal_value(typed)
                      : NAN;
  if (!(number >= min && number <= max))
    return tw_fail(error, TW_ERROR_USAGE, _("%s: “%s” is not a number from %.10g to %.10g."), what,
                   typed, min, max);
  if (matches("^[+-]?[1-9]\\d{0,2},\\d{3}$", typed) && number * 1000 >= min && number * 1000 <= max)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("%s: the comma in “%s” could mark decimals or thousands. Write %s or %.0f."),
                   what, typed, TW_ASCII("%.3f", number), number * 1000);
  *value = number;
  return TRUE;
}

gboolean tw_number_parse_integer(const char *text, const char *what, gint64 min, gint64 max,
                                 gint64 *value, GError **error) {
  g_autofree char *typed = tidy(text);
  gint64 number = 0;
  gboolean understood = matches("^2\\^[0-5]?\\d$", typed);
  if (understood)
    number = (gint64)1 << g_ascii_strtoull(typed + 2, NULL, 10);
  else
    understood = g_ascii_string_to_signed(typed, 10, min, max, &number, NULL);
  if (!understood || number < min || number > max)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("%s: “%s” is not a whole number from %lld to %lld, written in plain digits."),
                   what, typed, (long long)min, (long long)max);
  *value = number;
  return TRUE;
}

gboolean tw_number_parse_time(const char *text, const char *what, double *seconds, GError **error) {
  g_autofree char *typed = tidy(text);
  if (!strchr(typed, ':'))
    return tw_number_parse(typed, what, 0, LONGEST_TIME_S, seconds, error);
  if (!matches("^\\d{1,5}(:[0-5]?\\d){1,2}([.,]\\d*)?$", typed))
    return tw_fail(error, TW_ERROR_USAGE,
                   _("%s: “%s” is not a time. Write seconds, m:ss or h:mm:ss."), what, typed);

  g_auto(GStrv) fields = g_strsplit(typed, ":", -1);
  *seconds = 0;
  for (char **field = fields; *field; field++)
    *seconds = *seconds * 60 + decimal_value(*field);
  return TRUE;
}

int tw_number_compare(gconstpointer a, gconstpointer b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

/* Hoare's selection, several times as fast as sorting. */
double tw_number_find_median(double *values, size_t count) {
  gssize middle = (gssize)(count / 2), first = 0, last = (gssize)count - 1;
  while (first < last) {
    double pivot = values[middle];
    gssize low = first, high = last;
    while (low <= high) {
      while (values[low] < pivot)
        low++;
      while (pivot < values[high])
        high--;
      if (low <= high) {
        double swapped = values[low];
        values[low++] = values[high];
        values[high--] = swapped;
      }
    }
    if (high < middle)
      first = low;
    if (middle < low)
      last = high;
  }
  return values[middle];
}

char *tw_number_format_duration(double seconds) {
  static const struct {
    double seconds, below;
    const char *symbol;
  } units[] = {{1e-9, 999.5, "ns"}, {1e-6, 999.5, "µs"}, {1e-3, 999.5, "ms"},
               {1, 120, "s"},       {60, 120, "min"},    {3600, INFINITY, "h"}};
  size_t i = 0;
  while (i + 1 < G_N_ELEMENTS(units) && seconds / units[i].seconds >= units[i].below)
    i++;
  double amount = seconds / units[i].seconds;
  return g_strdup_printf(amount < 999.5 ? "%.3g %s" : "%.0f %s", amount, units[i].symbol);
}

char *tw_number_format_time(double seconds, int decimals) {
  double scale = pow(10, decimals);
  double rounded = round(seconds * scale) / scale;
  long minutes = (long)(rounded / 60);
  double rest = rounded - 60.0 * minutes;
  int width = decimals ? decimals + 3 : 2;
  if (minutes >= 60)
    return g_strdup_printf("%ld:%02ld:%0*.*f", minutes / 60, minutes % 60, width, decimals, rest);
  if (minutes > 0)
    return g_strdup_printf("%ld:%0*.*f", minutes, width, decimals, rest);
  return g_strdup_printf("%.*f", decimals, rest);
}
