#pragma once

#include "plot/tw-chart.h"

/* The free space above a chart's curves, from which labels take their places. */
typedef struct TwSkyline TwSkyline;

TwSkyline *tw_skyline_new(TwRect area);
void tw_skyline_free(TwSkyline *skyline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSkyline, tw_skyline_free)

/* `points` holds TwTracePoints. */
void tw_skyline_add_trace(TwSkyline *skyline, const TwChart *chart, const GArray *points);

/* Writes the text above or beside the point (x, y), clear of every curve and earlier label. Where
 * there is no such place it writes nothing, and returns FALSE. */
gboolean tw_skyline_draw_label(TwSkyline *skyline, cairo_t *cr, const TwTheme *theme, double x,
                               double y, const char *text);
