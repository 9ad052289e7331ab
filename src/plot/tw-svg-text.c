#include "plot/tw-svg-text.h"

#include "base/tw-number.h"

#include <math.h>

static const cairo_user_data_key_t elements_key;

void tw_svg_text_collect(cairo_surface_t *surface, GString *elements) {
  cairo_surface_set_user_data(surface, &elements_key, elements, NULL);
}

/* XML has no way to write control characters, not even escaped. */
static void append_escaped(GString *svg, const char *text, gssize length) {
  g_autoptr(GString) legal = g_string_new(NULL);
  g_autofree char *valid = g_utf8_make_valid(text, length);
  for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
    gunichar character = g_utf8_get_char(c);
    gboolean is_legal =
        (character >= ' ' || character == '\t') && character != 0xfffe && character != 0xffff;
    g_string_append_unichar(legal, is_legal ? character : 0xfffd);
  }
  g_autofree char *escaped = g_markup_escape_text(legal->str, -1);
  g_string_append(svg, escaped);
}

static void append_font(GString *svg, const PangoFontDescription *font) {
  g_string_append(svg, " font-family=\"");
  append_escaped(svg, pango_font_description_get_family(font), -1);
  g_string_append_printf(
      svg, "\" font-size=\"%s\"",
      TW_ASCII("%.4g", pango_units_to_double(pango_font_description_get_size(font))));
  if (pango_font_description_get_weight(font) >= PANGO_WEIGHT_SEMIBOLD)
    g_string_append(svg, " font-weight=\"bold\"");
  if (pango_font_description_get_style(font) != PANGO_STYLE_NORMAL)
    g_string_append(svg, " font-style=\"italic\"");
}

static void append_fill(GString *svg, TwColor color) {
  g_string_append_printf(svg, " fill=\"#%02lx%02lx%02lx\"", lround(255 * color.red),
                         lround(255 * color.green), lround(255 * color.blue));
}

/* `rise` is how far the run before was raised, and is updated. */
static void open_span(GString *svg, const PangoGlyphItem *run, int *rise) {
  g_autoptr(PangoFontDescription) font =
      pango_font_describe_with_absolute_size(run->item->analysis.font);
  g_string_append(svg, "<tspan");
  append_font(svg, font);
  for (const GSList *link = run->item->analysis.extra_attrs; link; link = link->next) {
    const PangoAttrColor *attribute = link->data;
    if (attribute->attr.klass->type == PANGO_ATTR_FOREGROUND)
      append_fill(svg, (TwColor){attribute->color.red / 65535.0, attribute->color.green / 65535.0,
                                 attribute->color.blue / 65535.0});
  }
  g_string_append_printf(svg, " dy=\"%s\">",
                         TW_ASCII("%.4g", pango_units_to_double(*rise - run->y_offset)));
  *rise = run->y_offset;
}

static int compare_offsets(gconstpointer a, gconstpointer b) {
  return ((const PangoGlyphItem *)a)->item->offset - ((const PangoGlyphItem *)b)->item->offset;
}

/* Pango lists the runs from left to right, and SVG wants them in the order of reading. */
static void append_runs(GString *svg, const PangoLayoutLine *line) {
  const char *text = pango_layout_get_text(line->layout);
  gboolean has_markup = pango_layout_get_attributes(line->layout) != NULL;
  g_autoptr(GSList) runs = g_slist_sort(g_slist_copy(line->runs), compare_offsets);
  int rise = 0;
  for (const GSList *link = runs; link; link = link->next) {
    const PangoGlyphItem *run = link->data;
    gboolean has_span = has_markup && run->item->analysis.font;
    if (has_span)
      open_span(svg, run, &rise);
    if (run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
      g_string_append(svg, "…");
    else
      append_escaped(svg, text + run->item->offset, run->item->length);
    if (has_span)
      g_string_append(svg, "</tspan>");
  }
}

static gboolean is_clipped_away(cairo_t *cr, double x, double y) {
  double left = 0, top = 0, right = 0, bottom = 0;
  cairo_clip_extents(cr, &left, &top, &right, &bottom);
  return x < left || x > right || y < top || y > bottom;
}

static void append_line(GString *svg, cairo_t *cr, PangoLayoutIter *iter, TwColor color,
                        double align_x) {
  static const char *const anchors[] = {"start", "middle", "end"};
  const PangoLayoutLine *line = pango_layout_iter_get_line_readonly(iter);
  PangoRectangle box;
  pango_layout_iter_get_line_extents(iter, NULL, &box);
  if (!line->runs || is_clipped_away(cr, pango_units_to_double(box.x + box.width / 2),
                                     pango_units_to_double(box.y + box.height / 2)))
    return;
  int anchor = CLAMP((int)lround(2 * align_x), 0, 2);
  cairo_matrix_t place;
  cairo_get_matrix(cr, &place);
  cairo_matrix_translate(&place, pango_units_to_double(box.x + anchor * box.width / 2),
                         pango_units_to_double(pango_layout_iter_get_baseline(iter)));
  if (place.xx == 1 && place.yy == 1)
    g_string_append_printf(svg, "<text x=\"%s\" y=\"%s\"", TW_ASCII("%.2f", place.x0),
                           TW_ASCII("%.2f", place.y0));
  else
    g_string_append_printf(svg, "<text transform=\"matrix(%s %s %s %s %s %s)\"",
                           TW_ASCII("%.4f", place.xx), TW_ASCII("%.4f", place.yx),
                           TW_ASCII("%.4f", place.xy), TW_ASCII("%.4f", place.yy),
                           TW_ASCII("%.2f", place.x0), TW_ASCII("%.2f", place.y0));
  append_font(svg, pango_layout_get_font_description(line->layout));
  append_fill(svg, color);
  g_string_append_printf(svg, " text-anchor=\"%s\" xml:space=\"preserve\">", anchors[anchor]);
  append_runs(svg, line);
  g_string_append(svg, "</text>\n");
}

gboolean tw_svg_text_show(cairo_t *cr, PangoLayout *layout, TwColor color, double align_x) {
  GString *svg = cairo_surface_get_user_data(cairo_get_target(cr), &elements_key);
  if (!svg)
    return FALSE;
  g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
  do
    append_line(svg, cr, iter, color, align_x);
  while (pango_layout_iter_next_line(iter));
  return TRUE;
}
