#pragma once

#include "plot/tw-picture.h"

#include <math.h>

/* For tests that read what was drawn back from the pixels. */

static inline cairo_surface_t *tw_test_draw(TwDrawFunc func, gpointer plot, const TwTheme *theme,
                                            TwRect bounds) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)bounds.width, (int)bounds.height);
  cairo_t *cr = cairo_create(image);
  tw_set_color(cr, theme->background, 1);
  cairo_paint(cr);
  func(cr, theme, bounds, plot);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  return image;
}

static inline guint32 tw_test_get_pixel(cairo_surface_t *image, int x, int y) {
  return (
      (guint32 *)cairo_image_surface_get_data(image))[y * cairo_image_surface_get_width(image) + x];
}

static inline double tw_test_get_luminance(guint32 pixel) {
  return 0.2126 * pow(pixel >> 16 & 255, 2.2) + 0.7152 * pow(pixel >> 8 & 255, 2.2) +
         0.0722 * pow(pixel & 255, 2.2);
}
