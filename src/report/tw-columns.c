#include "report/tw-columns.h"

#include <math.h>

static void column_clear(gpointer column) {
  g_free(((TwColumn *)column)->name);
}

GArray *tw_columns_new(void) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(TwColumn));
  g_array_set_clear_func(columns, column_clear);
  return columns;
}

static void print_value(const TwColumn *column, size_t row, const char *missing, FILE *out) {
  double value = column->get(column, row);
  if (!isfinite(value))
    fputs(missing, out);
  else if (column->is_exact)
    fprintf(out, "%.12g", value);
  else
    fprintf(out, "%.4f", fabs(value) < 5e-5 ? 0 : value); /* never −0.0000 */
}

void tw_columns_print_csv(const GArray *columns, size_t n_rows, FILE *out) {
  for (guint i = 0; i < columns->len; i++) {
    g_autofree char *name = tw_csv_quote(g_array_index(columns, TwColumn, i).name);
    fprintf(out, i ? ",%s" : "%s", name);
  }
  for (size_t row = 0; row < n_rows && !ferror(out); row++)
    for (guint i = 0; i < columns->len; i++) {
      fputc(i ? ',' : '\n', out);
      print_value(&g_array_index(columns, TwColumn, i), row, "", out);
    }
  fputc('\n', out);
}

void tw_columns_print_json(const GArray *columns, guint n_plain, size_t n_rows, FILE *out) {
  for (guint i = 0; i < columns->len; i++) {
    const TwColumn *column = &g_array_index(columns, TwColumn, i);
    fprintf(out, "%s%s%s\"%s\" : [", i ? ",\n" : "", i == n_plain ? "  \"levels\" : {\n" : "",
            i < n_plain ? "  " : "    ", column->name);
    for (size_t row = 0; row < n_rows && !ferror(out); row++) {
      fputs(row ? ", " : "", out);
      print_value(column, row, "null", out);
    }
    fputc(']', out);
  }
  fputs(columns->len > n_plain ? "\n  }\n}" : "\n}", out);
}

char *tw_columns_name_trace(const char *file, const char *prefix, const TwOrigin *origin,
                            int trace) {
  g_autofree char *channel =
      tw_channel_dup_name(tw_settings_get_trace_channel(&origin->settings, trace));
  return g_strconcat(file ? file : "", file ? ":" : "", prefix, channel, NULL);
}
