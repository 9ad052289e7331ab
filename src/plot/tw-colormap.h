#pragma once

#include "analysis/tw-settings.h"

#define TW_COLORMAP_SIZE 256

/* Pixels for a Cairo image, from the lowest level to the highest. Perceived lightness changes
 * evenly, so the order survives grey print and colour blindness. */
const guint32 *tw_colormap_get(TwColours colours);
