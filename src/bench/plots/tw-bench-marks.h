#pragma once

#include "bench/plots/tw-bench-style.h"

/* How a sweep's line looks: its colour tells the device, its marks the method, and its dashes the
 * machine. */
typedef struct {
  TwColor color;
  const TwBenchMethod *method; /* NULL for no marks */
  gboolean has_line, is_recorded;
  gboolean is_peer; /* whose marks are larger, to show from under ours */
  gboolean is_off;  /* in the legend */
} TwBenchLook;

void tw_bench_draw_mark(const TwBenchLayout *layout, const TwBenchLook *look, double x, double y);

/* Strokes the current path. */
void tw_bench_stroke_line(cairo_t *cr, const TwBenchLook *look);

/* Continues the legend's line, or starts the next. `line` is the room left, and empty at first.
 * Returns where the entry lies. */
TwRect tw_bench_add_to_legend(TwBenchLayout *layout, TwRect *line, TwBenchLook look,
                              const char *label);
