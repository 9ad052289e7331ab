#pragma once

#include "ui/widgets/tw-canvas.h"

/* A canvas whose plot needs a height that depends on its width, as one with wrapped text does. */
#define TW_TYPE_TALL_CANVAS (tw_tall_canvas_get_type())
G_DECLARE_FINAL_TYPE(TwTallCanvas, tw_tall_canvas, TW, TALL_CANVAS, TwCanvas)

typedef double (*TwMeasureFunc)(const TwTheme *theme, double width, gpointer data);

/* With NULL for `data` it shows nothing. */
void tw_tall_canvas_set_plot(TwTallCanvas *self, TwDrawFunc draw, TwMeasureFunc measure,
                             gpointer data);
