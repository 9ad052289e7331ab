#include "plot/tw-picture.h"

#include "base/tw-buffer.h"
#include "base/tw-error.h"
#include "base/tw-output.h"
#include "plot/tw-svg-text.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>
#include <png.h>

#define METRES_PER_INCH 0.0254

enum {
  /* Cairo's own writer compresses so hard that it takes as long as analysing an hour of audio. */
  QUICK_COMPRESSION = 3,
  TEXT_BYTES = 64 << 20, /* enough for the fonts, and the stacks of the threads that find them */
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

static TwTextStyle title_style(const TwPicture *picture) {
  return (TwTextStyle){.scale = 1.25,
                       .max_width = picture->width - 2 * picture->theme.font_size,
                       .wraps = TRUE,
                       .is_bold = TRUE};
}

/* The height that a title or a caption adds. Lines break a little differently on a screen and in
 * print, and this is enough for either. */
static int measure(const TwPicture *picture, TwTextStyle style, const char *text,
                   gboolean is_print) {
  if (!text || !*text || !has_room_for_text())
    return 0;
  cairo_surface_t *scratch = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create(scratch);
  double height = tw_text_measure(cr, &picture->theme, &style, 0, 0, text).height;
  if (is_print) {
    tw_set_for_print(cr);
    height = fmax(height, tw_text_measure(cr, &picture->theme, &style, 0, 0, text).height);
  }
  cairo_destroy(cr);
  cairo_surface_destroy(scratch);
  return (int)(height + picture->theme.font_size);
}

typedef struct {
  const TwPicture *picture;
  int title_height, height; /* the second is of the whole */
  gboolean is_print;
} Page;

static cairo_status_t paint(const Page *page, cairo_surface_t *surface, double scale) {
  if (!has_room_for_text())
    return CAIRO_STATUS_NO_MEMORY;
  const TwPicture *picture = page->picture;
  const TwTheme *theme = &picture->theme;
  double em = theme->font_size;
  cairo_t *cr = cairo_create(surface);
  tw_set_color(cr, theme->background, 1);
  cairo_paint(cr);
  cairo_scale(cr, scale, scale);
  if (page->is_print)
    tw_set_for_print(cr);
  TwTextStyle title = title_style(picture), caption = caption_style(picture);
  if (page->title_height)
    tw_text_draw(cr, theme, &title, em, 0.6 * em, picture->title);
  cairo_translate(cr, 0, page->title_height);
  cairo_save(cr);
  picture->draw(cr, theme, (TwRect){0, 0, picture->width, picture->height}, picture->data);
  cairo_restore(cr);
  if (picture->caption)
    tw_text_draw(cr, theme, &caption, em, picture->height + 0.3 * em, picture->caption);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  return status;
}

static gboolean encode_png(png_structp png, png_infop info, cairo_surface_t *image, double dpi) {
  if (setjmp(png_jmpbuf(png))) /* libpng reports a failure by jumping here */
    return FALSE;
  int height = cairo_image_surface_get_height(image);
  png_set_IHDR(png, info, cairo_image_surface_get_width(image), height, 8, PNG_COLOR_TYPE_RGB_ALPHA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  if (dpi > 0)
    png_set_pHYs(png, info, lround(dpi / METRES_PER_INCH), lround(dpi / METRES_PER_INCH),
                 PNG_RESOLUTION_METER);
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_NO_FILTERS);
  png_set_compression_level(png, QUICK_COMPRESSION);
  png_write_info(png, info);
  (G_BYTE_ORDER == G_LITTLE_ENDIAN ? png_set_bgr : png_set_swap_alpha)(png);
  for (int y = 0; y < height; y++)
    png_write_row(png, cairo_image_surface_get_data(image) +
                           (size_t)y * cairo_image_surface_get_stride(image));
  png_write_end(png, info);
  return TRUE;
}

static cairo_status_t write_png(const Page *page, FILE *file) {
  double dpi = page->picture->dpi, scale = tw_picture_get_scale(dpi);
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(page->picture->width * scale),
                                 (int)ceil(page->height * scale));
  cairo_status_t status = paint(page, image, scale);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  if (!status && !(info && encode_png(png, info, image, dpi)))
    status = CAIRO_STATUS_NO_MEMORY;
  png_destroy_write_struct(&png, &info);
  cairo_surface_destroy(image);
  return status;
}

/* Takes over the surface. */
static cairo_status_t write_vectors(const Page *page, cairo_surface_t *surface) {
  cairo_status_t status = paint(page, surface, 1);
  cairo_surface_finish(surface);
  status = status ?: cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  return status;
}

static cairo_surface_t *create_pdf(FILE *file, double width, double height) {
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, file, width, height);
  /* Cairo 1.18 would write PDF 1.7, with the page's size hidden in a compressed stream. */
  cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_4);
  return surface;
}

static cairo_status_t write_svg(const Page *page, FILE *file) {
  TwBuffer buffer;
  g_autoptr(GString) text = g_string_new(NULL);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream(
      append, tw_buffer_begin_binary(&buffer), page->picture->width, page->height);
  tw_svg_text_collect(surface, text);
  cairo_status_t status = write_vectors(page, surface);
  g_autoptr(GBytes) drawing = tw_buffer_end(&buffer, NULL);
  if (status || !drawing)
    return status ?: CAIRO_STATUS_NO_MEMORY;
  const char *start = g_bytes_get_data(drawing, NULL);
  const char *end = g_strrstr_len(start, (gssize)g_bytes_get_size(drawing), "</svg>");
  fwrite(start, 1, end - start, file);
  fprintf(file, "%s</svg>\n", text->str);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *tw_picture_render(const TwPicture *picture, const char *path, GError **error) {
  gboolean is_png = tw_output_has_extension(path, ".png");
  double scale = is_png ? tw_picture_get_scale(picture->dpi) : 1;
  if (!tw_output_check_extension(path, tw_picture_extensions, error) ||
      !tw_picture_check_size(llround(picture->width * scale), llround(picture->height * scale),
                             error))
    return NULL;

  gboolean is_print = !is_png || scale != 1;
  Page page = {.picture = picture,
               .is_print = is_print,
               .title_height = measure(picture, title_style(picture), picture->title, is_print)};
  page.height = page.title_height + picture->height +
                measure(picture, caption_style(picture), picture->caption, is_print);
  TwBuffer buffer;
  FILE *file = tw_buffer_begin_binary(&buffer);
  cairo_status_t status = CAIRO_STATUS_SUCCESS;
  if (is_png)
    status = write_png(&page, file);
  else if (tw_output_has_extension(path, ".svg"))
    status = write_svg(&page, file);
  else
    status = write_vectors(&page, create_pdf(file, picture->width, page.height));
  g_autoptr(GBytes) content = tw_buffer_end(&buffer, error);
  if (content && status)
    g_set_error(error, TW_ERROR, TW_ERROR_MEMORY,
                _("Could not draw the picture: %s. Ask for a smaller one."),
                cairo_status_to_string(status));
  return status ? NULL : g_steal_pointer(&content);
}
