#pragma once

#include "learn/lessons/fft/tw-fft-model.h"
#include "learn/tw-pen.h"

/* Where the nodes of a butterfly graph stand. Column s holds the values before stage s. */
typedef struct {
  const TwFftModel *graph;
  TwRect area; /* from the first column to the last */
  double row_height, stage_width;
  double node_radius, line_width; /* ems */
  double text_scale;
  int label_stride; /* there is room to label one row in this many */
  int decimals;
} TwFftGrid;

/* The widths, in ems, of an output's name and of the longest value. */
#define TW_FFT_NAME_WIDTH 3.3
double tw_fft_grid_value_width(const TwFftModel *graph);

TwFftGrid tw_fft_grid_fit(const TwTheme *theme, TwRect area, const TwFftModel *graph);

/* Columns may be fractional, and may lie outside the area. */
double complex tw_fft_grid_node(const TwFftGrid *grid, double column, int row);

/* The first part of a stage is horizontal and shows the twiddles. The edges cross in the rest. */
#define TW_FFT_TWIDDLE_FRACTION 0.35

/* How much of a stage's edge to draw, from 0 to 1 across the stage, and how. */
typedef struct {
  double progress;
  TwColor color;
  double width;
} TwEdgeStyle;

/* The edge that takes a row's value into its butterfly, and the edges that bring its result out.
 * Those of radix 4 meet in one point, the hub. Stage −1 is the reordering. */
void tw_fft_grid_draw_input_edge(const TwPen *pen, const TwFftGrid *grid, int stage, int row,
                                 TwEdgeStyle style);
void tw_fft_grid_draw_output_edge(const TwPen *pen, const TwFftGrid *grid, int stage, int row,
                                  TwEdgeStyle style);

/* Text beside a node, left of it if `align_x` is 1. Returns its width. */
double tw_fft_grid_draw_text(const TwPen *pen, const TwFftGrid *grid, double complex node,
                             double align_x, TwColor color, const char *text);

/* Marks the rows that there is room to label: `first`, unless it is negative, and then those with
 * the largest values. Rows at a fixed stride could miss every value that is not zero. */
void tw_fft_grid_choose_rows(const TwFftGrid *grid, const double complex *values, int first,
                             gboolean is_labelled[TW_FFT_MAX_SIZE]);
