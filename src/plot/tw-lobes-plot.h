#pragma once

#include "analysis/tw-lobes.h"
#include "plot/tw-text.h"

/* A TwDrawFunc for a TwLobes: the window's shape, and beside it the lobes that it gives a tone.
 */
void tw_lobes_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer lobes);
