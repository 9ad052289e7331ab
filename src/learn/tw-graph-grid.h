#pragma once

#include "learn/tw-butterflies.h"
#include "learn/tw-pen.h"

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

/* Ems enough for an output's name, and for any of the graph's values. */
#define TW_GRAPH_NAME_WIDTH 3.3
double tw_graph_value_width(const TwButterflies *graph);

TwGraphGrid tw_graph_grid_fit(const TwTheme *theme, TwRect area, const TwButterflies *graph);

/* Columns may be fractional, and may lie outside the area. */
double complex tw_graph_grid_node(const TwGraphGrid *grid, double column, int row);

/* Each stage starts with a level stretch, where the twiddles act, and then the legs cross. */
#define TW_GRAPH_LEVEL_SHARE 0.35

/* How much of a stage's edge to draw, from 0 to 1 across the stage, and how. */
typedef struct {
  double progress;
  TwColor color;
  double width;
} TwEdgeStyle;

/* The edge that takes a row's value into its butterfly, and those that bring its result out. Radix
 * 4 passes through a hub, as textbooks draw it. Stage −1 is the reordering. */
void tw_graph_grid_draw_inlet(const TwPen *pen, const TwGraphGrid *grid, int stage, int row,
                              TwEdgeStyle style);
void tw_graph_grid_draw_outlet(const TwPen *pen, const TwGraphGrid *grid, int stage, int row,
                               TwEdgeStyle style);

/* Text beside a node, left of it if `align_x` is 1. Returns its width. */
double tw_graph_grid_draw_text(const TwPen *pen, const TwGraphGrid *grid, double complex node,
                               double align_x, TwColor color, const char *text);
