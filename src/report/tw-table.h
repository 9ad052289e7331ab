#pragma once

#include <glib.h>
#include <stdio.h>

/* Rows of cells under named columns, for the terminal or as CSV. */
typedef struct TwTable TwTable;

TwTable *tw_table_new(gboolean is_csv);
void tw_table_free(TwTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTable, tw_table_free)

/* Declares a column before any row, so that an empty table still has its heading. */
void tw_table_add_column(TwTable *table, const char *name, int least_width);

/* With a file's name, which may be NULL, the row begins with that. */
void tw_table_begin_row(TwTable *table, const char *file);

/* A column that is new goes after the others. Text may be a user's, or NULL for an empty cell. */
void tw_table_add_text(TwTable *table, const char *column, const char *text);

/* `format` is printf's for one double, and may have text round it. NAN leaves the cell empty. */
void tw_table_add_number(TwTable *table, const char *column, const char *format, double value);

guint tw_table_count_rows(const TwTable *table);

/* As text, columns with no value at all are left out. */
void tw_table_print(const TwTable *table, FILE *out);

/* Text with a line for each column, which suits few rows of many columns. */
void tw_table_print_sideways(const TwTable *table, FILE *out);

/* A user's text as one CSV cell that no spreadsheet takes for a formula. */
char *tw_csv_quote(const char *text);
