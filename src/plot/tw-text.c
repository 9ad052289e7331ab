#include "plot/tw-text.h"

#include "plot/tw-svg-text.h"

#include <math.h>
#include <pango/pangocairo.h>

enum {
  MOST_KEPT_LAYOUTS = 500
};

static const cairo_user_data_key_t print_key;

gboolean tw_is_for_print(cairo_t *cr) {
  return cairo_get_user_data(cr, &print_key) != NULL;
}

void tw_set_for_print(cairo_t *cr) {
  cairo_set_user_data(cr, &print_key, cr, NULL);
}

/* One a thread. Most labels come again in the next frame, and shaping them costs more than drawing
 * them, so their layouts are kept for as long as the target is of the same kind. */
typedef struct {
  char *target;
  PangoContext *context;
  GHashTable *layouts;
} Typesetter;

static void typesetter_free(gpointer data) {
  Typesetter *typesetter = data;
  g_hash_table_unref(typesetter->layouts);
  g_object_unref(typesetter->context);
  g_free(typesetter->target);
  g_free(typesetter);
}

static Typesetter *typesetter_new(void) {
  Typesetter *typesetter = g_new0(Typesetter, 1);
  typesetter->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  typesetter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(typesetter->context, options);
  cairo_font_options_destroy(options);
  return typesetter;
}

static Typesetter *get_typesetter(cairo_t *cr) {
  static GPrivate key = G_PRIVATE_INIT(typesetter_free);
  if (!g_private_get(&key))
    g_private_set(&key, typesetter_new());
  Typesetter *typesetter = g_private_get(&key);
  cairo_matrix_t matrix;
  cairo_get_matrix(cr, &matrix);
  g_autofree char *target =
      g_strdup_printf("%d %d %a %a %a %a", cairo_surface_get_type(cairo_get_target(cr)),
                      tw_is_for_print(cr), matrix.xx, matrix.yx, matrix.xy, matrix.yy);
  if (g_strcmp0(target, typesetter->target) != 0 ||
      g_hash_table_size(typesetter->layouts) >= MOST_KEPT_LAYOUTS) {
    g_hash_table_remove_all(typesetter->layouts);
    g_free(typesetter->target);
    typesetter->target = g_steal_pointer(&target);
    pango_cairo_update_context(cr, typesetter->context);
    /* Whole pixels are sharp on a screen, but space the letters unevenly in print. */
    pango_context_set_round_glyph_positions(typesetter->context, !tw_is_for_print(cr));
  }
  return typesetter;
}

static PangoLayout *new_layout(PangoContext *context, const TwTheme *theme,
                               const TwTextStyle *style, const char *text) {
  PangoLayout *layout = pango_layout_new(context);
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family(font, theme->font_family);
  pango_font_description_set_weight(font, style->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font,
                                           theme->font_size * (style->scale ?: 1) * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  if (style->max_width != 0) {
    pango_layout_set_width(layout, pango_units_from_double(MAX(style->max_width, 1)));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, style->wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  }
  (style->is_markup ? pango_layout_set_markup : pango_layout_set_text)(layout, text, -1);
  return layout;
}

static PangoLayout *lay_out(cairo_t *cr, const TwTheme *theme, const TwTextStyle *style,
                            const char *text) {
  Typesetter *typesetter = get_typesetter(cr);
  g_autofree char *id = g_strdup_printf("%s\n%a %a %a %d %d %d\n%s", theme->font_family,
                                        theme->font_size, style->scale, style->max_width,
                                        style->wraps, style->is_bold, style->is_markup, text);
  PangoLayout *layout = g_hash_table_lookup(typesetter->layouts, id);
  if (!layout) {
    layout = new_layout(typesetter->context, theme, style, text);
    g_hash_table_insert(typesetter->layouts, g_steal_pointer(&id), layout);
  }
  return layout;
}

static TwRect place(PangoLayout *layout, const TwTextStyle *style, double x, double y) {
  int width = 0, height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  if (style->is_upright)
    return (TwRect){round(x - style->align_y * height), round(y - (1 - style->align_x) * width),
                    height, width};
  return (TwRect){round(x - style->align_x * width), round(y - style->align_y * height), width,
                  height};
}

TwRect tw_text_measure(cairo_t *cr, const TwTheme *theme, const TwTextStyle *style, double x,
                       double y, const char *text) {
  return place(lay_out(cr, theme, style, text), style, x, y);
}

TwRect tw_text_draw(cairo_t *cr, const TwTheme *theme, const TwTextStyle *style, double x, double y,
                    const char *text) {
  PangoLayout *layout = lay_out(cr, theme, style, text);
  TwRect box = place(layout, style, x, y);
  cairo_save(cr);
  cairo_new_path(cr);
  if (style->has_halo) {
    cairo_rectangle(cr, box.x - 2, box.y, box.width + 4, box.height);
    tw_set_color(cr, theme->background, 0.85);
    cairo_fill(cr);
  }
  cairo_translate(cr, box.x, style->is_upright ? box.y + box.height : box.y);
  if (style->is_upright)
    cairo_rotate(cr, -G_PI / 2);
  TwColor color = style->color ? *style->color : theme->foreground;
  tw_set_color(cr, color, 1);
  if (!tw_svg_text_show(cr, layout, color, style->wraps ? 0 : style->align_x))
    pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  cairo_restore(cr);
  return box;
}

static const char *choose_sign(const char *format, const char *digits) {
  if (g_ascii_isdigit(digits[strspn(digits, "0.,")]))
    return "−";
  return strstr(format, "%+") ? "+" : "";
}

char *tw_text_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *plain = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  GString *text = g_string_new(NULL);
  for (const char *c = plain; *c; c++)
    if (*c == '-' && g_ascii_isdigit(c[1]) && (c == plain || !g_ascii_isalpha(c[-1])))
      g_string_append(text, choose_sign(format, c + 1));
    else
      g_string_append_c(text, *c);
  return g_string_free(text, FALSE);
}
