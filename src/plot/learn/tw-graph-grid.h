#pragma once

#include "learn/tw-butterflies.h"
#include "plot/learn/tw-pen.h"

/* Where the nodes of a butterfly graph stand. Column s holds the values before stage s. */
typedef struct {
  const TwButterflies *graph;
  TwRect area; /* from the first column to the last */
  double row_height, stage_width;
  double node_radius, line_width; /* ems */
  double text_scale;
  int label_stride; /* there is room to label one row in this many */
  int decimals;
} TwGraphGrid;

TwGraphGrid tw_graph_grid_fit(const TwTheme *theme, TwRect area, const TwButterflies *graph);

/* Columns may be fractional, and may lie outside the area. */
double complex tw_graph_grid_node(const TwGraphGrid *grid, double column, int row);

/* Each stage starts with a level stretch, where the twiddles act, and then the legs cross. */
#define TW_GRAPH_LEVEL_SHARE 0.35

/* The way from one row to another through a stage, as far as `progress` from 0 to 1. */
void tw_graph_grid_draw_edge(const TwPen *pen, const TwGraphGrid *grid, int stage, int from_row,
                             int to_row, double progress, TwColor color, double width);

/* Text beside a node, left of it if `align_x` is 1. Returns its width. */
double tw_graph_grid_draw_text(const TwPen *pen, const TwGraphGrid *grid, double complex node,
                               double align_x, TwColor color, const char *text);
