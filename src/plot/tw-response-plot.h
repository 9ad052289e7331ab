#pragma once

#include "analysis/tw-response.h"
#include "plot/tw-text.h"

/* A TwDrawFunc for a TwResponse: the window's shape, and beside it the lobes that it gives a tone.
 */
void tw_response_plot_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer response);
