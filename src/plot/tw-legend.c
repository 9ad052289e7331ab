#include "plot/tw-legend.h"

#include <math.h>

/* Lengths in multiples of the font size. */
#define ROW_HEIGHT 1.5
#define SWATCH_WIDTH 1.05 /* with the space after it */
#define ENTRY_GAP 1.1
#define TAG_PADDING 0.4
#define NARROWEST_LABEL 7.0
#define WIDEST_LABEL 26.0
#define LABEL_SCALE 0.9
#define TAG_SCALE 0.8

/* Labels are shortened so that the legend takes about this many rows. */
#define WANTED_ROWS 2

void tw_legend_add(TwLegend *legend, TwLegendEntry entry) {
  g_assert(legend->n_entries < TW_MAX_LEGEND_ENTRIES);
  legend->entries[legend->n_entries++] = entry;
}

static double measure(cairo_t *cr, const TwTheme *theme, double scale, const char *text) {
  return tw_text_measure(cr, theme, &(TwTextStyle){.scale = scale}, 0, 0, text).width;
}

void tw_legend_lay_out(TwLegend *legend, const TwTheme *theme, TwRect room) {
  /* A surface of its own gives a click and a picture the same boxes. */
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create(surface);
  double em = theme->font_size, height = round(ROW_HEIGHT * em), x = room.x, y = room.y;
  int in_row = MAX(1, (legend->n_entries + WANTED_ROWS - 1) / WANTED_ROWS);
  for (int i = 0; i < legend->n_entries; i++) {
    TwLegendEntry *entry = &legend->entries[i];
    double padding = round(TAG_PADDING * em);
    double tag = entry->tag ? measure(cr, theme, TAG_SCALE, entry->tag) + 2 * padding : 0;
    double spare = room.width / in_row - tag - (SWATCH_WIDTH + ENTRY_GAP) * em - padding;
    double label = MIN(measure(cr, theme, LABEL_SCALE, entry->label),
                       CLAMP(spare, NARROWEST_LABEL * em, WIDEST_LABEL * em));
    double width = ceil(SWATCH_WIDTH * em + label) + padding;
    if (x > room.x && x + width + tag > room.x + room.width) {
      x = room.x;
      y += height;
    }
    entry->box = (TwRect){x, y, width, height};
    entry->tag_box = (TwRect){x + width, y + 1, tag, height - 2};
    x += width + tag + round(ENTRY_GAP * em) - (entry->tag ? 0 : padding);
  }
  legend->height = y + height - room.y;
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

static void draw_tag(cairo_t *cr, const TwTheme *theme, const TwLegendEntry *entry) {
  TwRect box = entry->tag_box;
  double radius = box.height / 4;
  cairo_new_sub_path(cr);
  cairo_arc(cr, box.x + box.width - radius, box.y + radius, radius, -G_PI / 2, 0);
  cairo_arc(cr, box.x + box.width - radius, box.y + box.height - radius, radius, 0, G_PI / 2);
  cairo_arc(cr, box.x + radius, box.y + box.height - radius, radius, G_PI / 2, G_PI);
  cairo_arc(cr, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI / 2);
  tw_set_color(cr, theme->grid, 1);
  cairo_fill(cr);
  TwTextStyle style = {.align_x = 0.5, .align_y = 0.5, .scale = TAG_SCALE};
  tw_text_draw(cr, theme, &style, box.x + box.width / 2, box.y + box.height / 2, entry->tag);
}

void tw_legend_draw(cairo_t *cr, const TwTheme *theme, const TwLegend *legend) {
  double em = theme->font_size, side = round(0.7 * em);
  for (int i = 0; i < legend->n_entries; i++) {
    const TwLegendEntry *entry = &legend->entries[i];
    double middle = entry->box.y + entry->box.height / 2;
    tw_set_color(cr, entry->color, 1);
    cairo_set_line_width(cr, 1);
    cairo_rectangle(cr, entry->box.x + 0.5, round(middle - side / 2) + 0.5, side - 1, side - 1);
    if (!entry->is_off)
      cairo_fill_preserve(cr);
    cairo_stroke(cr);
    TwColor faded = tw_color_mix(theme->background, theme->dim, 0.75);
    TwTextStyle style = {.color = entry->is_off ? &faded : NULL,
                         .align_y = 0.5,
                         .scale = LABEL_SCALE,
                         .max_width = entry->box.width - SWATCH_WIDTH * em};
    tw_text_draw(cr, theme, &style, entry->box.x + SWATCH_WIDTH * em, middle, entry->label);
    if (entry->tag)
      draw_tag(cr, theme, entry);
  }
}

TwLegendHit tw_legend_find(const TwLegend *legend, double x, double y) {
  for (int i = 0; i < legend->n_entries; i++) {
    const TwLegendEntry *entry = &legend->entries[i];
    gboolean is_on_tag = entry->tag && tw_rect_contains(entry->tag_box, x, y);
    if (is_on_tag || tw_rect_contains(entry->box, x, y))
      return (TwLegendHit){.layer = entry->layer, .is_on_tag = is_on_tag};
  }
  return (TwLegendHit){.layer = -1};
}

void tw_legend_clear(TwLegend *legend) {
  for (int i = 0; i < legend->n_entries; i++) {
    g_free(legend->entries[i].label);
    g_free(legend->entries[i].tag);
  }
  legend->n_entries = 0;
}
