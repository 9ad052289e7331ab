#include "report/tw-table.h"

#include "base/tw-number.h"

#include <math.h>

#define EMPTY "-"
#define FORMULA_STARTS "=+-@"

typedef struct {
  char *name;
  int width;
  gboolean is_text, is_used;
  GPtrArray *cells; /* one a row, NULL where empty; the last rows' may be missing */
} Column;

struct TwTable {
  gboolean is_csv;
  guint n_rows;
  GArray *columns;
};

static void column_clear(gpointer data) {
  Column *column = data;
  g_free(column->name);
  g_ptr_array_unref(column->cells);
}

TwTable *tw_table_new(gboolean is_csv) {
  TwTable *table = g_new(TwTable, 1);
  *table = (TwTable){.is_csv = is_csv, .columns = g_array_new(FALSE, FALSE, sizeof(Column))};
  g_array_set_clear_func(table->columns, column_clear);
  return table;
}

void tw_table_free(TwTable *table) {
  g_array_unref(table->columns);
  g_free(table);
}

static Column *get_column(const TwTable *table, guint index) {
  return &g_array_index(table->columns, Column, index);
}

static Column *find_column(TwTable *table, const char *name) {
  for (guint i = 0; i < table->columns->len; i++)
    if (g_str_equal(get_column(table, i)->name, name))
      return get_column(table, i);
  Column column = {.name = g_strdup(name),
                   .width = (int)strlen(name),
                   .cells = g_ptr_array_new_with_free_func(g_free)};
  g_array_append_val(table->columns, column);
  return get_column(table, table->columns->len - 1);
}

void tw_table_add_column(TwTable *table, const char *name, int least_width) {
  Column *column = find_column(table, name);
  column->width = MAX(column->width, least_width);
  column->is_used = TRUE;
}

/* In a terminal's cells: East Asian characters take two, and combining accents none. */
static int measure(const char *text) {
  int width = 0;
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
  }
  return width;
}

static void take_cell(TwTable *table, Column *column, char *cell) {
  g_ptr_array_set_size(column->cells, (int)table->n_rows - 1);
  g_ptr_array_add(column->cells, cell);
  column->is_used |= cell != NULL;
  column->width = MAX(column->width, cell ? measure(cell) : 0);
}

char *tw_csv_quote(const char *text) {
  GString *cell = g_string_new(*text && strchr(FORMULA_STARTS "\t\r", *text) ? "'" : "");
  g_string_append(cell, text);
  if (strpbrk(text, "\",;\t\r\n#")) {
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_c(g_string_prepend_c(cell, '"'), '"');
  }
  return g_string_free(cell, FALSE);
}

/* Control characters would start a new line, or command the terminal. */
static char *make_printable(const char *text) {
  GString *printable = g_string_new(NULL);
  for (const char *c = text; *c; c = g_utf8_next_char(c))
    g_string_append_unichar(printable,
                            g_unichar_iscntrl(g_utf8_get_char(c)) ? '?' : g_utf8_get_char(c));
  return g_string_free(printable, FALSE);
}

void tw_table_add_text(TwTable *table, const char *name, const char *text) {
  Column *column = find_column(table, name);
  column->is_text = TRUE;
  take_cell(table, column,
            !text           ? NULL
            : table->is_csv ? tw_csv_quote(text)
                            : make_printable(text));
}

void tw_table_begin_row(TwTable *table, const char *file) {
  table->n_rows++;
  if (!file)
    return;
  /* This way a name that looks like a formula is still the file's path. */
  g_autofree char *path = g_strconcat(
      table->is_csv && strchr(FORMULA_STARTS, *file) && file[1] ? "./" : "", file, NULL);
  tw_table_add_text(table, "file", path);
}

void tw_table_add_number(TwTable *table, const char *name, const char *format, double value) {
  const char *start = strchr(format, '%'), *end = start + strcspn(start, "fg") + 1;
  g_autofree char *before = g_strndup(format, start - format);
  g_autofree char *conversion = g_strndup(start, end - start);
  if (g_ascii_strtod(TW_ASCII(conversion, value), NULL) == 0)
    value = 0; /* never “-0.00” */
  take_cell(table, find_column(table, name),
            isfinite(value) ? g_strconcat(before, TW_ASCII(conversion, value), end, NULL) : NULL);
}

guint tw_table_count_rows(const TwTable *table) {
  return table->n_rows;
}

/* Row −1 is the heading. */
static const char *get_cell(const TwTable *table, const Column *column, int row) {
  const char *cell = row < 0                           ? column->name
                     : (guint)row < column->cells->len ? column->cells->pdata[row]
                                                       : NULL;
  return cell ? cell : table->is_csv ? "" : EMPTY;
}

static void append_padded(GString *line, const char *cell, int width, gboolean is_left) {
  int gap = width - measure(cell);
  g_string_append_printf(line, "%*s%s%*s", is_left ? 0 : gap, "", cell, is_left ? gap + 2 : 2, "");
}

void tw_table_print(const TwTable *table, FILE *out) {
  for (int row = -1; row < (int)table->n_rows; row++) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < table->columns->len; i++) {
      const Column *column = get_column(table, i);
      if (table->is_csv)
        g_string_append_printf(line, i ? ",%s" : "%s", get_cell(table, column, row));
      else if (column->is_used)
        append_padded(line, get_cell(table, column, row), column->width, column->is_text);
    }
    fprintf(out, "%s\n", table->is_csv ? line->str : g_strchomp(line->str));
  }
}

void tw_table_print_sideways(const TwTable *table, FILE *out) {
  int name_width = 0, cell_width = 0;
  for (guint i = 0; i < table->columns->len; i++) {
    const Column *column = get_column(table, i);
    name_width = MAX(name_width, column->is_used ? (int)strlen(column->name) : 0);
    for (int row = 0; row < (int)table->n_rows; row++)
      cell_width = MAX(cell_width, measure(get_cell(table, column, row)));
  }
  for (guint i = 0; i < table->columns->len; i++) {
    const Column *column = get_column(table, i);
    g_autoptr(GString) line = g_string_new(NULL);
    append_padded(line, column->name, MAX(name_width, (int)strlen(column->name)), TRUE);
    for (int row = 0; row < (int)table->n_rows; row++)
      append_padded(line, get_cell(table, column, row), cell_width, FALSE);
    if (column->is_used)
      fprintf(out, "%s\n", g_strchomp(line->str));
  }
}
