#include "learn/lessons/fft/tw-fft-grid.h"

#include "learn/tw-pen-text.h"

#define SMALLEST_TEXT_SCALE 0.6
#define LABEL_HEIGHT 1.25
#define DIGIT_WIDTH 0.64
#define SIGNS_WIDTH 4.0

static double find_largest(const double complex *values, int count) {
  double largest = 0;
  for (int i = 0; i < count; i++)
    largest = MAX(largest, cabs(values[i]));
  return largest;
}

static int count_decimals(const TwFftModel *graph) {
  return tw_decimals_for(10 * find_largest(graph->input, graph->size));
}

double tw_fft_grid_value_width(const TwFftModel *graph) {
  double largest = find_largest(graph->values[graph->n_stages], graph->size);
  int digits = 1 + (int)log10(MAX(largest, 1)) + count_decimals(graph);
  return 2 * digits * DIGIT_WIDTH + SIGNS_WIDTH;
}

TwFftGrid tw_fft_grid_fit(const TwTheme *theme, TwRect area, const TwFftModel *graph) {
  double em = theme->font_size, row_height = area.height / graph->size;
  int label_stride = 1;
  while (label_stride < graph->size &&
         label_stride * row_height < SMALLEST_TEXT_SCALE * LABEL_HEIGHT * em)
    label_stride *= 2;
  return (TwFftGrid){
      .graph = graph,
      .area = area,
      .row_height = row_height,
      .stage_width = area.width / graph->n_stages,
      .node_radius = MIN(0.3, 0.25 * row_height / em),
      .line_width = graph->size > 16 ? TW_THIN : TW_MEDIUM,
      .text_scale = CLAMP(label_stride * row_height / (LABEL_HEIGHT * em), SMALLEST_TEXT_SCALE, 1),
      .label_stride = label_stride,
      .decimals = count_decimals(graph),
  };
}

double complex tw_fft_grid_node(const TwFftGrid *grid, double column, int row) {
  return grid->area.x + column * grid->stage_width +
         I * round(grid->area.y + (row + 0.5) * grid->row_height);
}

static void draw_segment(const TwPen *pen, const TwFftGrid *grid, int stage, double complex from,
                         double complex to, TwEdgeStyle style) {
  double front = creal(tw_fft_grid_node(grid, stage + style.progress, 0));
  double fraction = (front - creal(from)) / creal(to - from);
  if (fraction > 0)
    tw_pen_line(pen, from, from + (to - from) * MIN(fraction, 1), style.color, style.width);
}

static double complex twiddle_end(const TwFftGrid *grid, int stage, int row) {
  return tw_fft_grid_node(grid, stage + TW_FFT_TWIDDLE_FRACTION, row);
}

static gboolean has_hubs(const TwFftGrid *grid, int stage) {
  return stage >= 0 && grid->graph->radices[stage] > 2;
}

static double complex hub_of(const TwFftGrid *grid, int stage, int row) {
  TwButterfly butterfly = tw_fft_model_butterfly_at(grid->graph, stage, row);
  int last = tw_butterfly_row(&butterfly, butterfly.radix - 1);
  return (twiddle_end(grid, stage, butterfly.first) + tw_fft_grid_node(grid, stage + 1, last)) / 2;
}

void tw_fft_grid_draw_input_edge(const TwPen *pen, const TwFftGrid *grid, int stage, int row,
                                 TwEdgeStyle style) {
  double complex fork = twiddle_end(grid, stage, row);
  draw_segment(pen, grid, stage, tw_fft_grid_node(grid, stage, row), fork, style);
  if (has_hubs(grid, stage))
    draw_segment(pen, grid, stage, fork, hub_of(grid, stage, row), style);
}

void tw_fft_grid_draw_output_edge(const TwPen *pen, const TwFftGrid *grid, int stage, int row,
                                  TwEdgeStyle style) {
  double complex end = tw_fft_grid_node(grid, stage + 1, row);
  if (stage < 0) {
    draw_segment(pen, grid, stage, twiddle_end(grid, stage, grid->graph->source[row]), end, style);
  } else if (has_hubs(grid, stage)) {
    double complex hub = hub_of(grid, stage, row);
    draw_segment(pen, grid, stage, hub, end, style);
    if (grid->label_stride == 1 &&
        creal(tw_fft_grid_node(grid, stage + style.progress, row)) > creal(hub))
      tw_pen_hollow_dot(pen, hub, style.color, 1.3 * grid->node_radius);
  } else {
    TwButterfly butterfly = tw_fft_model_butterfly_at(grid->graph, stage, row);
    for (int leg = 0; leg < butterfly.radix; leg++)
      draw_segment(pen, grid, stage, twiddle_end(grid, stage, tw_butterfly_row(&butterfly, leg)),
                   end, style);
  }
}

double tw_fft_grid_draw_text(const TwPen *pen, const TwFftGrid *grid, double complex node,
                             double align_x, TwColor color, const char *text) {

  TwTextStyle style = {.color = &color,
                       .align_x = align_x,
                       .align_y = 0.5,
                       .scale = grid->text_scale,
                       .has_halo = !align_x};
  double gap = (align_x ? -0.65 : 0.65) * grid->text_scale * pen->em;
  return fabs(gap) +
         tw_text_draw(pen->cr, pen->theme, &style, creal(node) + gap, cimag(node), text).width;
}

void tw_fft_grid_choose_rows(const TwFftGrid *grid, const double complex *values, int first,
                             gboolean is_labelled[TW_FFT_MAX_SIZE]) {
  int size = grid->graph->size;
  double noise = 1e-5 * find_largest(values, size);
  gboolean is_covered[TW_FFT_MAX_SIZE] = {0};
  memset(is_labelled, 0, sizeof is_covered);
  for (int best = first;; best = -1) {
    gboolean is_given = best >= 0;
    for (int row = 0; !is_given && row < size; row++)
      if (!is_covered[row] && (best < 0 || cabs(values[row]) > cabs(values[best]) + noise))
        best = row;
    if (best < 0)
      return;
    is_labelled[best] = TRUE;
    for (int row = 0; row < size; row++)
      is_covered[row] |= abs(row - best) < grid->label_stride;
  }
}
