#pragma once

#include "bench/tw-bench-report.h"
#include "plot/tw-text.h"

/* The small bars of a sidebar, for a report of one case and one algorithm: each device's time for
 * one transform, stacked on a linear scale. A result with no runs and no reason is shown as still
 * to come. A TwDrawFunc whose data is the report. */
void tw_bench_brief_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer report);

double tw_bench_brief_measure(const TwTheme *theme, double width, gpointer report);

/* The same in words, a line a device. */
char *tw_bench_brief_describe(const TwBenchReport *report);
