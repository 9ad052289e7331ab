#pragma once

#include "plot/tw-theme.h"

typedef struct {
  double x, y, width, height;
} TwRect;

/* How a piece of text looks and where it hangs from its point. Zeroes give plain text in the
 * foreground colour, below and to the right of the point. */
typedef struct {
  const TwColor *color;
  double align_x, align_y; /* 0 start, 0.5 centre, 1 end */
  double scale;            /* of the theme's font size */
  double max_width;        /* longer text is ellipsized, or wrapped if `wraps` */
  gboolean wraps;
  gboolean is_bold;
  gboolean is_upright; /* reads from bottom to top; aligned as if it did not */
  gboolean is_markup;  /* Pango markup: never for users' text */
  gboolean has_halo;   /* on a patch of background, to stay legible over a plot */
} TwTextStyle;

/* Each returns the box that the text covers. */
TwRect tw_text_draw(cairo_t *cr, const TwTheme *theme, const TwTextStyle *style, double x, double y,
                    const char *text);
TwRect tw_text_measure(cairo_t *cr, const TwTheme *theme, const TwTextStyle *style, double x,
                       double y, const char *text);

/* Whether a drawing will be seen enlarged, so that nothing should be fitted to whole pixels. */
gboolean tw_is_for_print(cairo_t *cr);
void tw_set_for_print(cairo_t *cr);

/* printf for people: in their locale, with a true minus sign, and none before a number that rounds
 * to zero. Not for users' text. */
char *tw_text_format(const char *format, ...) G_GNUC_PRINTF(1, 2);

static inline gboolean tw_rect_contains(TwRect rect, double x, double y) {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

static inline gboolean tw_rect_overlaps(TwRect a, TwRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline void tw_rect_trace(cairo_t *cr, TwRect rect) {
  cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
}
