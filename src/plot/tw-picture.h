#pragma once

#include "plot/tw-text.h"

#define TW_MAX_PICTURE_SIDE 30000
#define TW_MAX_PICTURE_PIXELS ((gint64)1 << 27)
#define TW_SCREEN_DPI 96 /* at which a PNG has one pixel for each unit of a picture's size */

/* Draws a plot into `bounds`, on a background that is already painted. The screen and every export
 * call the same one. */
typedef void (*TwDrawFunc)(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data);

typedef struct {
  int width, height; /* of the plot; the title and the caption add to the height */
  TwTheme theme;
  TwDrawFunc draw;
  gpointer data;
  const char *caption; /* plain text under the plot, to say how it was made; may be NULL */
  const char *title;   /* plain text over it; may be NULL */
  double dpi;          /* of a PNG; 0 draws as for the screen, and states none */
} TwPicture;

/* ".png", ".svg", ".pdf" and NULL. */
extern const char *const tw_picture_extensions[];

/* Whether a path has one of those extensions. */
gboolean tw_picture_can_render(const char *path);

gboolean tw_picture_check_size(gint64 width, gint64 height, GError **error);

/* Pixels to each unit of a picture's size. */
static inline double tw_picture_get_scale(double dpi) {
  return dpi > 0 ? dpi / TW_SCREEN_DPI : 1;
}

/* The content of a file in the format that the extension of `path` names. Nothing is written. */
GBytes *tw_picture_render(const TwPicture *picture, const char *path, GError **error);
