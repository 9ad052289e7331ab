#include "learn/tw-pen-text.h"

#define LABEL_SCALE 0.9
#define SUMMARY_SCALE 1.15

static char *join(const TwTextPart *parts, const char *separator) {
  GString *markup = g_string_new(NULL);
  for (const TwTextPart *part = parts; part->markup; part++)
    if (*part->markup)
      g_string_append_printf(markup, "%s<span color='#%02lx%02lx%02lx'>%s</span>",
                             markup->len ? separator : "", lround(255 * part->color.red),
                             lround(255 * part->color.green), lround(255 * part->color.blue),
                             part->markup);
  return g_string_free(markup, FALSE);
}

static void write_fitted(const TwPen *pen, TwRect box, TwTextStyle style, const char *text) {
  double x = box.x + style.align_x * box.width, y = box.y + box.height / 2;
  style.align_y = 0.5;
  double width = tw_text_measure(pen->cr, pen->theme, &style, x, y, text).width;
  /* Shrink in coarse steps, so that the size does not flicker while the digits change. Small
   * letters are wider than their share, so the first guess may not fit. */
  double step = style.scale / 12;
  for (int steps = 12; width > box.width && steps > 4;) {
    steps = MAX(floor(steps * box.width / width), 4);
    style.scale = steps * step;
    width = tw_text_measure(pen->cr, pen->theme, &style, x, y, text).width;
  }
  tw_text_draw(pen->cr, pen->theme, &style, x, y, text);
}

void tw_pen_write(const TwPen *pen, TwRect box, double align_x, double scale,
                  const TwTextPart *parts) {
  g_autofree char *markup = join(parts, "");
  write_fitted(pen, box, (TwTextStyle){.align_x = align_x, .scale = scale, .is_markup = TRUE},
               markup);
}

static G_GNUC_PRINTF(1, 0) char *format_list(const char *format, va_list arguments) {
  g_autofree char *plain = g_strdup_vprintf(format, arguments);
  return tw_text_format("%s", plain);
}

void tw_pen_write_line(const TwPen *pen, TwRect *rect, TwColor color, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = format_list(format, arguments);
  va_end(arguments);
  tw_pen_write(pen, tw_rect_cut_top(rect, TW_LINE_HEIGHT * pen->em), 0, 1,
               TW_TEXT_PARTS({color, markup}));
}

void tw_pen_heading(const TwPen *pen, const TwChart *chart, const TwTextPart *parts) {
  double height = TW_LINE_HEIGHT * pen->em;
  TwRect box = {chart->area.x, chart->area.y - height, chart->area.width + pen->em / 2, height};
  g_autofree char *markup = join(parts, "     ");
  write_fitted(pen, box, (TwTextStyle){.scale = 1, .is_bold = TRUE, .is_markup = TRUE}, markup);
}

TwRect tw_rect_cut_summary(TwRect *bounds, const TwTheme *theme) {
  return tw_rect_cut_bottom(bounds, 3.2 * theme->font_size);
}

void tw_pen_summary(const TwPen *pen, TwRect band, const char *text) {
  tw_pen_fill(pen, band, tw_pen_fade(pen, pen->theme->foreground, 0.05));
  TwTextStyle style = {
      .align_y = 0.5, .scale = SUMMARY_SCALE, .max_width = band.width - 2 * pen->em, .wraps = TRUE};
  while (style.scale > 0.6 &&
         tw_text_measure(pen->cr, pen->theme, &style, 0, 0, text).height > band.height)
    style.scale -= 0.15;
  tw_text_draw(pen->cr, pen->theme, &style, band.x + pen->em, band.y + band.height / 2, text);
}

void tw_pen_label(const TwPen *pen, double complex point, double align_x, TwColor color,
                  const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = format_list(format, arguments);
  va_end(arguments);
  TwTextStyle style = {.color = &color,
                       .align_x = align_x,
                       .align_y = 0.5,
                       .scale = LABEL_SCALE,
                       .is_markup = strchr(markup, '<') != NULL};
  tw_text_draw(pen->cr, pen->theme, &style, creal(point), cimag(point), markup);
}

int tw_decimals_for(double size) {
  return size > 0 ? CLAMP(2 - (int)floor(log10(size)), 2, 9) : 2;
}

double tw_rounded(double value, int decimals) {
  double unit = pow(10, -decimals);
  return round(value / unit) * unit + 0.0;
}

char *tw_complex_format(double complex z, int decimals) {
  double imaginary = tw_rounded(cimag(z), decimals);
  return tw_text_format("%.*f %s %.*fi", decimals, tw_rounded(creal(z), decimals),
                        imaginary < 0 ? "−" : "+", decimals, fabs(imaginary));
}
