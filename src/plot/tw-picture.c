#include "plot/tw-picture.h"

#include "base/tw-error.h"
#include "base/tw-output.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

const char *const tw_picture_extensions[] = {".png", ".svg", ".pdf", NULL};

gboolean tw_picture_can_render(const char *path) {
  return tw_output_check_extension(path, tw_picture_extensions, NULL);
}

gboolean tw_picture_check_size(gint64 width, gint64 height, GError **error) {
  if (MAX(width, height) <= TW_MAX_PICTURE_SIDE && width * height <= TW_MAX_PICTURE_PIXELS)
    return TRUE;
  return tw_fail(
      error, TW_ERROR_USAGE,
      _("A picture of %lld × %lld pixels is too large. The most is %d a side and %lld in "
        "all: ask for a smaller one, or for fewer channels."),
      (long long)width, (long long)height, TW_MAX_PICTURE_SIDE, (long long)TW_MAX_PICTURE_PIXELS);
}

static cairo_status_t append(void *stream, const unsigned char *data, unsigned length) {
  return g_output_stream_write_all(stream, data, length, NULL, NULL, NULL) ? CAIRO_STATUS_SUCCESS
                                                                           : CAIRO_STATUS_NO_MEMORY;
}

static TwTextStyle caption_style(const TwPicture *picture) {
  return (TwTextStyle){.color = &picture->theme.dim,
                       .scale = 0.9,
                       .max_width = picture->width - 2 * picture->theme.font_size,
                       .wraps = TRUE};
}

static int measure_caption(const TwPicture *picture) {
  if (!picture->caption)
    return 0;
  cairo_surface_t *scratch = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create(scratch);
  TwTextStyle style = caption_style(picture);
  TwRect box = tw_text_measure(cr, &picture->theme, &style, 0, 0, picture->caption);
  cairo_destroy(cr);
  cairo_surface_destroy(scratch);
  return (int)(box.height + picture->theme.font_size);
}

static cairo_status_t paint(const TwPicture *picture, cairo_surface_t *surface) {
  const TwTheme *theme = &picture->theme;
  cairo_t *cr = cairo_create(surface);
  tw_set_color(cr, theme->background, 1);
  cairo_paint(cr);
  cairo_save(cr);
  picture->draw(cr, theme, (TwRect){0, 0, picture->width, picture->height}, picture->data);
  cairo_restore(cr);
  TwTextStyle style = caption_style(picture);
  if (picture->caption)
    tw_text_draw(cr, theme, &style, theme->font_size, picture->height + 0.3 * theme->font_size,
                 picture->caption);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  return status;
}

GBytes *tw_picture_render(const TwPicture *picture, const char *path, GError **error) {
  if (!tw_output_check_extension(path, tw_picture_extensions, error) ||
      !tw_picture_check_size(picture->width, picture->height, error))
    return NULL;

  /* Plain realloc() lets the stream report a lack of memory instead of aborting. */
  g_autoptr(GOutputStream) stream = g_memory_output_stream_new(NULL, 0, realloc, free);
  int width = picture->width, height = picture->height + measure_caption(picture);
  gboolean is_png = tw_output_has_extension(path, ".png");
  cairo_surface_t *surface = NULL;
  if (is_png)
    surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  else if (tw_output_has_extension(path, ".svg"))
    surface = cairo_svg_surface_create_for_stream(append, stream, width, height);
  else
    surface = cairo_pdf_surface_create_for_stream(append, stream, width, height);

  cairo_status_t status = paint(picture, surface);
  if (!status && is_png)
    status = cairo_surface_write_to_png_stream(surface, append, stream);
  cairo_surface_finish(surface);
  status = status ?: cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (status) {
    g_set_error(error, TW_ERROR, TW_ERROR_MEMORY,
                _("Could not draw the picture: %s. Ask for a smaller one."),
                cairo_status_to_string(status));
    return NULL;
  }
  g_output_stream_close(stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
}
