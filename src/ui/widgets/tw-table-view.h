#pragma once

#include <adwaita.h>

/* A table of text whose rows can be selected and copied. Its action "table.copy" (Ctrl+C) copies
 * the selected rows, or all if none is, for pasting into a spreadsheet. */
#define TW_TYPE_TABLE_VIEW (tw_table_view_get_type())
G_DECLARE_FINAL_TYPE(TwTableView, tw_table_view, TW, TABLE_VIEW, AdwBin)

/* A row is its cells with tabs between them. The first has the columns' titles, and a later one
 * with a single cell is a heading. The caption is not shown, but ends every copy. */
void tw_table_view_show(TwTableView *self, const GPtrArray *rows, const char *caption);

/* All of it, whatever is selected. */
char *tw_table_view_dup_text(TwTableView *self);
void tw_table_view_copy(TwTableView *self);
