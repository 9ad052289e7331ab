#include "plot/tw-legend.h"

#include <math.h>

/* Lengths in multiples of the font size. */
#define ROW_HEIGHT 1.5
#define SWATCH_WIDTH 1.05 /* with the space after it */
#define ENTRY_GAP 1.1
#define TAG_PADDING 0.4
#define MARGIN 0.6
#define NARROWEST_LABEL 5.5
#define WIDEST_LABEL 26.0
#define LABEL_SCALE 0.9
#define TAG_SCALE 0.8

/* Labels are shortened so that the legend takes this many rows, if it can. */
#define WANTED_ROWS 2
#define KEPT_CHARS 4 /* at most, before the first that differs */

void tw_legend_add(TwLegend *legend, TwLegendEntry entry) {
  g_assert(legend->n_entries < TW_MAX_LEGEND_ENTRIES);
  legend->entries[legend->n_entries++] = entry;
}

static double measure(cairo_t *cr, const TwTheme *theme, double scale, const char *text) {
  return tw_text_measure(cr, theme, &(TwTextStyle){.scale = scale}, 0, 0, text).width;
}

typedef struct {
  double labels[TW_MAX_LEGEND_ENTRIES], tags[TW_MAX_LEGEND_ENTRIES]; /* of the whole texts */
  double widest;                                                     /* that a label may be */
} Widths;

/* Sets the boxes. Returns the number of rows. */
static int flow(TwLegend *legend, const Widths *widths, double em, TwRect room) {
  double height = round(ROW_HEIGHT * em), padding = round(TAG_PADDING * em), x = room.x;
  int row = 0;
  for (int i = 0; i < legend->n_entries; i++) {
    TwLegendEntry *entry = &legend->entries[i];
    double tag = entry->tag ? widths->tags[i] + 2 * padding : 0;
    double width = ceil(SWATCH_WIDTH * em + MIN(widths->labels[i], widths->widest)) + padding;
    if (x > room.x && x + width + tag > room.x + room.width) {
      x = room.x;
      row++;
    }
    entry->box = (TwRect){x, room.y + row * height, width, height};
    entry->tag_box = (TwRect){x + width, entry->box.y + 1, tag, height - 2};
    x += width + tag + round(ENTRY_GAP * em) - (entry->tag ? 0 : padding);
  }
  legend->height = (row + 1) * height;
  return row + 1;
}

/* Narrows the labels until they fit that many rows. */
static gboolean fit(TwLegend *legend, Widths *widths, double em, TwRect room, int n_rows) {
  for (int halves = (int)(2 * WIDEST_LABEL); halves >= 2 * NARROWEST_LABEL; halves--) {
    widths->widest = halves * em / 2;
    if (flow(legend, widths, em, room) <= n_rows)
      return TRUE;
  }
  return FALSE;
}

/* How many bytes the label has in common with the most similar other one. */
static size_t count_shared(const TwLegend *legend, const char *label) {
  size_t most = 0;
  for (int i = 0; i < legend->n_entries; i++) {
    size_t count = 0;
    while (label[count] && label[count] == legend->entries[i].label[count])
      count++;
    most = label[count] ? MAX(most, count) : most;
  }
  return most;
}

/* Takes often differ only near their ends. Such a label loses its start instead, up to the word or
 * number that tells it apart. NULL if it can stay as it is. */
static char *shorten(cairo_t *cr, const TwTheme *theme, const TwLegend *legend,
                     const TwLegendEntry *entry) {
  const char *label = entry->label;
  const char *own = g_utf8_find_prev_char(label, label + count_shared(legend, label) + 1);
  if (own == label)
    return NULL;
  g_autofree char *needed = g_strdup_printf("%.*s…", (int)(g_utf8_next_char(own) - label), label);
  if (measure(cr, theme, LABEL_SCALE, needed) <= entry->box.width - SWATCH_WIDTH * theme->font_size)
    return NULL;
  for (int i = 0; i < KEPT_CHARS && own > label && g_ascii_isalnum(own[-1]); i++)
    own--;
  return g_strconcat("…", own, NULL);
}

void tw_legend_lay_out(TwLegend *legend, const TwTheme *theme, TwRect bounds, double left) {
  /* A surface of its own gives a click and a picture the same boxes. */
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create(surface);
  Widths widths = {0};
  for (int i = 0; i < legend->n_entries; i++) {
    const TwLegendEntry *entry = &legend->entries[i];
    widths.labels[i] = measure(cr, theme, LABEL_SCALE, entry->label);
    widths.tags[i] = entry->tag ? measure(cr, theme, TAG_SCALE, entry->tag) : 0;
  }

  double em = theme->font_size, right = bounds.x + bounds.width - MARGIN * em;
  TwRect room = {.x = left, .y = round(bounds.y + 0.2 * em), .width = right - left};
  if (!fit(legend, &widths, em, room, WANTED_ROWS)) {
    room.x = round(bounds.x + MARGIN * em);
    room.width = right - room.x;
    for (int i = 0; i < legend->n_entries; i++)
      if (legend->entries[i].is_tag_optional)
        g_clear_pointer(&legend->entries[i].tag, g_free);
    for (int n_rows = WANTED_ROWS; !fit(legend, &widths, em, room, n_rows);)
      n_rows++;
  }

  for (int i = 0; i < legend->n_entries; i++) {
    TwLegendEntry *entry = &legend->entries[i];
    if (widths.labels[i] > widths.widest)
      entry->short_label = shorten(cr, theme, legend, entry);
    if (entry->short_label)
      widths.labels[i] = measure(cr, theme, LABEL_SCALE, entry->short_label);
  }
  flow(legend, &widths, em, room); /* a tag stays beside its own label */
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

/* Returns where the label ends. */
static double draw_swatch_and_label(cairo_t *cr, const TwTheme *theme, TwRect box, TwColor color,
                                    const char *label, gboolean is_off) {
  double em = theme->font_size, side = round(0.7 * em), middle = box.y + box.height / 2;
  tw_set_color(cr, color, 1);
  cairo_set_line_width(cr, 1);
  cairo_rectangle(cr, round(box.x) + 0.5, round(middle - side / 2) + 0.5, side - 1, side - 1);
  if (!is_off)
    cairo_fill_preserve(cr);
  cairo_stroke(cr);
  TwColor faded = tw_color_mix(theme->background, theme->dim, 0.75);
  TwTextStyle style = {.color = is_off ? &faded : NULL,
                       .align_y = 0.5,
                       .scale = LABEL_SCALE,
                       .max_width = box.width - SWATCH_WIDTH * em};
  TwRect drawn = tw_text_draw(cr, theme, &style, box.x + SWATCH_WIDTH * em, middle, label);
  return drawn.x + drawn.width;
}

void tw_legend_draw(cairo_t *cr, const TwTheme *theme, const TwLegend *legend) {
  for (int i = 0; i < legend->n_entries; i++) {
    const TwLegendEntry *entry = &legend->entries[i];
    draw_swatch_and_label(cr, theme, entry->box, entry->color, entry->short_label ?: entry->label,
                          entry->is_off);
    if (entry->tag)
      draw_tag(cr, theme, entry);
  }
}

double tw_legend_draw_entry(cairo_t *cr, const TwTheme *theme, double x, double y, TwColor color,
                            const char *label) {
  double em = theme->font_size;
  TwRect line = {.x = x, .y = y, .width = (SWATCH_WIDTH + WIDEST_LABEL) * em};
  return draw_swatch_and_label(cr, theme, line, color, label, FALSE) + em;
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
    g_free(legend->entries[i].short_label);
    g_free(legend->entries[i].tag);
  }
  legend->n_entries = 0;
}
