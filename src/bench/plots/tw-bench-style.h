#pragma once

#include "bench/plots/tw-bench-view.h"
#include "plot/tw-text.h"

/* What the benchmark plots share. Lengths here and in them are multiples of the font size. */

#define TW_BENCH_SMALL 0.88 /* the scale of secondary text */
#define TW_BENCH_MARGIN 1.3

/* A picture as it is laid out. The same code draws it, measures it and finds what lies under the
 * pointer, so the three cannot disagree. */
typedef struct {
  cairo_t *cr;
  const TwTheme *theme;
  const TwBenchView *view;
  TwRect space; /* what is left, from the top down */
  double pointer_x, pointer_y;
  const TwBenchResult *picked;
  const char *picked_key; /* the id of an entry of the legend */
} TwBenchLayout;

/* Takes a row of that many pixels off the top of the space. */
TwRect tw_bench_take(TwBenchLayout *layout, double height);

/* Writes a wrapped paragraph across the space, and takes its room. */
void tw_bench_write(TwBenchLayout *layout, TwTextStyle style, const char *text);

/* The same in small, dim type. */
void tw_bench_write_note(TwBenchLayout *layout, const char *text);

/* Keeps room at the bottom of the space for a note that is written last. */
void tw_bench_reserve_note(TwBenchLayout *layout, const char *text);

/* A context that keeps nothing, for measuring a picture. */
cairo_t *tw_bench_create_scratch(void);

TwColor tw_bench_device_color(const TwTheme *theme, const TwBenchDevice *device);
TwColor tw_bench_phase_color(const TwTheme *theme, TwPhase phase);

/* Softened, so that a whisker shows on it. */
static inline TwColor tw_bench_bar_color(const TwTheme *theme, TwColor color) {
  return tw_color_mix(theme->background, color, 0.75);
}

/* Divides `bar` among the phases, in proportion to their times. */
void tw_bench_split(const TwBenchResult *result, TwRect bar, TwRect parts[TW_N_PHASES]);
