#pragma once

#include "bench/plots/tw-bench-view.h"
#include "plot/tw-figure.h"

/* What tw_bench_view_export() can write, ending in NULL. */
extern const char *const tw_bench_extensions[];

/* A TwDrawFunc whose data is the view, which needs a report. */
void tw_bench_view_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer view);

/* The least height that shows it all at that width. */
double tw_bench_view_measure(const TwTheme *theme, double width, gpointer view);

/* The result drawn at a point, or NULL. */
const TwBenchResult *tw_bench_view_pick(const TwBenchView *view, const TwTheme *theme,
                                        TwRect bounds, double x, double y);

/* The id of the legend's entry at a point, or NULL. */
const char *tw_bench_view_pick_key(const TwBenchView *view, const TwTheme *theme, TwRect bounds,
                                   double x, double y);

/* A picture's size unless another is asked for. It grows in height to hold every row. */
TwFigure tw_bench_view_get_figure(const TwBenchView *view);

/* The content of a file in the format that the extension of `path` names: the picture, or the first
 * report as ".csv" or ".json". */
GBytes *tw_bench_view_export(TwBenchView *view, const TwFigure *figure, const char *path,
                             GError **error);
