#pragma once

#include "plot/tw-text.h"

#define TW_MAX_PICTURE_SIDE 30000
#define TW_MAX_PICTURE_PIXELS ((gint64)1 << 27)

/* Draws a plot into `bounds`, on a background that is already painted. The screen and every export
 * call the same one. */
typedef void (*TwDrawFunc)(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data);

typedef struct {
  int width, height; /* of the plot; the caption adds to the height */
  TwTheme theme;
  TwDrawFunc draw;
  gpointer data;
  const char *caption; /* plain text under the plot, to say how it was made; may be NULL */
} TwPicture;

/* ".png", ".svg", ".pdf" and NULL. */
extern const char *const tw_picture_extensions[];

/* Whether a path has one of those extensions. */
gboolean tw_picture_can_render(const char *path);

gboolean tw_picture_check_size(gint64 width, gint64 height, GError **error);

/* The content of a file in the format that the extension of `path` names. Nothing is written. */
GBytes *tw_picture_render(const TwPicture *picture, const char *path, GError **error);
