#pragma once

#include "plot/tw-picture.h"

#include <gtk/gtk.h>

/* Shows a plot in the desktop's colours and font, and is an image to assistive technology. Give it
 * an accessible label. With the style class "flat" it has no background of its own. */
#define TW_TYPE_CANVAS (tw_canvas_get_type())
G_DECLARE_DERIVABLE_TYPE(TwCanvas, tw_canvas, TW, CANVAS, GtkDrawingArea)

struct _TwCanvasClass {
  GtkDrawingAreaClass parent;
};

void tw_canvas_set_draw_func(TwCanvas *self, TwDrawFunc draw, gpointer data);

/* Enlarges the type, and with it every margin and mark. */
void tw_canvas_set_text_scale(TwCanvas *self, double scale);

/* The plot's main figures in words, for those who cannot see it. */
void tw_canvas_set_description(TwCanvas *self, const char *description);

/* What the draw function would be given now: for hit-testing and for exports. */
TwTheme tw_canvas_get_theme(TwCanvas *self);
TwRect tw_canvas_get_bounds(TwCanvas *self);
