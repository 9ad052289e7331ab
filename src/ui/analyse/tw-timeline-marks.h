#pragma once

#include "document/tw-box-meter.h"
#include "plot/tw-timeline-plot.h"

/* Draws the document's selection, box and playhead over a timeline. On the spectrogram they are
 * only lines, so that every colour still means what the scale says. */
void tw_timeline_marks_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                            const TwTimelinePlot *plot, TwDocument *document, TwBoxMeter *meter);

/* The box's times, its frequencies and, once that is known, its level in that trace. There must be
 * a box. */
char *tw_timeline_marks_describe_box(TwDocument *document, TwBoxMeter *meter, int trace);
