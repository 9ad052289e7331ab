#pragma once

#include "ui/widgets/tw-canvas.h"

/* One period of a wave, drawn with the pointer or the arrow keys. It emits "changed". */
#define TW_TYPE_DRAWING_PAD (tw_drawing_pad_get_type())
G_DECLARE_FINAL_TYPE(TwDrawingPad, tw_drawing_pad, TW, DRAWING_PAD, TwCanvas)

/* TW_DRAWING_POINTS values from −1 to 1. */
const float *tw_drawing_pad_get_points(TwDrawingPad *self);
void tw_drawing_pad_set_points(TwDrawingPad *self, const float *points);
