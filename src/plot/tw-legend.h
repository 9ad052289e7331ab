#pragma once

#include "plot/tw-text.h"

/* Names with their colours, in as many rows as they need. */

#define TW_MAX_LEGEND_ENTRIES 12

typedef struct {
  char *label;
  char *tag;                /* a few words in a frame after the label; may be NULL */
  gboolean is_tag_optional; /* a crowded legend leaves it out */
  TwColor color;
  gboolean is_off;
  int layer;           /* of the plot, that it names; −1 for none */
  TwRect box, tag_box; /* where the swatch with the label lies, and the tag */
  char *short_label;   /* drawn in place of a label whose end matters; or NULL */
} TwLegendEntry;

typedef struct {
  TwLegendEntry entries[TW_MAX_LEGEND_ENTRIES];
  int n_entries;
  double height;
} TwLegend;

/* Takes over the entry's texts, which are never read as markup. */
void tw_legend_add(TwLegend *legend, TwLegendEntry entry);

/* Once: sets the boxes and the height, along the top of `bounds`. The rows start at `left`, unless
 * they need all the width. */
void tw_legend_lay_out(TwLegend *legend, const TwTheme *theme, TwRect bounds, double left);

void tw_legend_draw(cairo_t *cr, const TwTheme *theme, const TwLegend *legend);

typedef struct {
  int layer; /* −1 for none */
  gboolean is_on_tag;
} TwLegendHit;

TwLegendHit tw_legend_find(const TwLegend *legend, double x, double y);

void tw_legend_clear(TwLegend *legend);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwLegend, tw_legend_clear)

/* One entry alone, from `x` along the line centred on `y`. Returns where the next begins. */
double tw_legend_draw_entry(cairo_t *cr, const TwTheme *theme, double x, double y, TwColor color,
                            const char *label);
