#include "plot/tw-picture.h"

#include "base/tw-buffer.h"
#include "base/tw-error.h"
#include "base/tw-output.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <png.h>

enum {
  TEXT_BYTES = 64 << 20 /* enough for the fonts, and the stacks of the threads that find them */
};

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

static cairo_status_t append(void *file, const unsigned char *data, unsigned length) {
  return fwrite(data, 1, length, file) == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

/* Pango and Fontconfig crash when they run out of memory, so they are not called without room. */
static gboolean has_room_for_text(void) {
  g_autofree char *room = g_try_malloc(TEXT_BYTES);
  return room != NULL;
}

static TwTextStyle caption_style(const TwPicture *picture) {
  return (TwTextStyle){.color = &picture->theme.dim,
                       .scale = 0.9,
                       .max_width = picture->width - 2 * picture->theme.font_size,
                       .wraps = TRUE};
}

static int measure_caption(const TwPicture *picture) {
  if (!picture->caption || !has_room_for_text())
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
  if (!has_room_for_text())
    return CAIRO_STATUS_NO_MEMORY;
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

static cairo_status_t write_png(const TwPicture *picture, int height, FILE *file) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, picture->width, height);
  cairo_status_t status = paint(picture, image);
  /* Cairo's own writer compresses so hard that it takes as long as analysing an hour of audio. */
  png_image png = {
      .version = PNG_IMAGE_VERSION,
      .width = picture->width,
      .height = height,
      .format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
      .flags = PNG_IMAGE_FLAG_FAST,
  };
  if (!status && !png_image_write_to_stdio(&png, file, FALSE, cairo_image_surface_get_data(image),
                                           cairo_image_surface_get_stride(image), NULL))
    status = CAIRO_STATUS_NO_MEMORY;
  cairo_surface_destroy(image);
  return status;
}

static cairo_status_t write_vectors(const TwPicture *picture, int height, gboolean is_svg,
                                    FILE *file) {
  cairo_surface_t *page =
      (is_svg ? cairo_svg_surface_create_for_stream
              : cairo_pdf_surface_create_for_stream)(append, file, picture->width, height);
  cairo_status_t status = paint(picture, page);
  cairo_surface_finish(page);
  status = status ?: cairo_surface_status(page);
  cairo_surface_destroy(page);
  return status;
}

GBytes *tw_picture_render(const TwPicture *picture, const char *path, GError **error) {
  if (!tw_output_check_extension(path, tw_picture_extensions, error) ||
      !tw_picture_check_size(picture->width, picture->height, error))
    return NULL;

  int height = picture->height + measure_caption(picture);
  TwBuffer buffer;
  FILE *file = tw_buffer_begin_binary(&buffer);
  cairo_status_t status =
      tw_output_has_extension(path, ".png")
          ? write_png(picture, height, file)
          : write_vectors(picture, height, tw_output_has_extension(path, ".svg"), file);
  g_autoptr(GBytes) content = tw_buffer_end(&buffer, error);
  if (content && status)
    g_set_error(error, TW_ERROR, TW_ERROR_MEMORY,
                _("Could not draw the picture: %s. Ask for a smaller one."),
                cairo_status_to_string(status));
  return status ? NULL : g_steal_pointer(&content);
}
