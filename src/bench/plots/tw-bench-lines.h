#pragma once

#include "bench/plots/tw-bench-keys.h"
#include "bench/plots/tw-bench-marks.h"

/* What the plots with a line for each contender share: the lines, their legend and their points. */

typedef struct {
  const TwBenchReport *report;
  TwContender contender;
  GPtrArray *results; /* in the order of the sweep, without those skipped */
} TwBenchLine;

/* The TwBenchLines that the view shows. Peers come first, so that they are drawn underneath. */
GArray *tw_bench_lines_gather(const TwBenchView *view);

TwBenchLook tw_bench_line_get_look(const TwBenchLine *line, const TwTheme *theme);

/* Draws the legend, and notes the key under the pointer. */
void tw_bench_lines_draw_legend(TwBenchLayout *layout);

/* Where a result is drawn, in pixels; FALSE if it has no place. */
typedef gboolean (*TwBenchPlaceFunc)(const TwBenchResult *result, gconstpointer plot, double *x,
                                     double *y);

/* Draws each line with its marks, and notes the result nearest to the pointer. */
void tw_bench_lines_draw(TwBenchLayout *layout, const GArray *lines, TwRect area,
                         TwBenchPlaceFunc place, gconstpointer plot);
