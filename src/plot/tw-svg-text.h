#pragma once

#include "plot/tw-theme.h"

#include <pango/pango.h>

/* Cairo writes text to an SVG as outlines, which cannot be searched or edited. So the text drawn on
 * such a surface is collected as <text> elements, for the caller to add to the file. */

/* From now on, text for `surface` is appended to `elements`, which must outlive the drawing. */
void tw_svg_text_collect(cairo_surface_t *surface, GString *elements);

/* Takes the place of pango_cairo_show_layout() at the origin. Returns FALSE, and does nothing, if
 * the surface does not collect its text. `align_x` says which point of a line must stay in place if
 * the reader's font has other widths: 0 its start, 1 its end. */
gboolean tw_svg_text_show(cairo_t *cr, PangoLayout *layout, TwColor color, double align_x);
