#include "plot/learn/tw-graph-grid.h"

#include "plot/learn/tw-phrase.h"

#define SMALLEST_TEXT_SCALE 0.6
#define LABEL_HEIGHT 1.25

TwGraphGrid tw_graph_grid_fit(const TwTheme *theme, TwRect area, const TwButterflies *graph) {
  double em = theme->font_size, row_height = area.height / graph->size, largest = 0;
  for (int row = 0; row < graph->size; row++)
    largest = MAX(largest, cabs(graph->input[row]));
  int label_stride = 1;
  while (label_stride < graph->size &&
         label_stride * row_height < SMALLEST_TEXT_SCALE * LABEL_HEIGHT * em)
    label_stride *= 2;
  return (TwGraphGrid){
      .graph = graph,
      .area = area,
      .row_height = row_height,
      .stage_width = area.width / graph->n_stages,
      .node_radius = MIN(0.3, 0.25 * row_height / em),
      .line_width = graph->size > 16 ? TW_THIN : TW_MEDIUM,
      .text_scale = CLAMP(label_stride * row_height / (LABEL_HEIGHT * em), SMALLEST_TEXT_SCALE, 1),
      .label_stride = label_stride,
      .decimals = tw_decimals_for(10 * largest),
  };
}

double complex tw_graph_grid_node(const TwGraphGrid *grid, double column, int row) {
  return grid->area.x + column * grid->stage_width +
         I * round(grid->area.y + (row + 0.5) * grid->row_height);
}

void tw_graph_grid_draw_edge(const TwPen *pen, const TwGraphGrid *grid, int stage, int from_row,
                             int to_row, double progress, TwColor color, double width) {
  double complex start = tw_graph_grid_node(grid, stage, from_row);
  double complex fork = tw_graph_grid_node(grid, stage + TW_GRAPH_LEVEL_SHARE, from_row);
  double complex end = tw_graph_grid_node(grid, stage + 1, to_row);
  double crossed = (MIN(progress, 1) - TW_GRAPH_LEVEL_SHARE) / (1 - TW_GRAPH_LEVEL_SHARE);
  if (progress > 0)
    tw_pen_line(pen, start, start + (fork - start) * MIN(progress / TW_GRAPH_LEVEL_SHARE, 1), color,
                width);
  if (crossed > 0)
    tw_pen_line(pen, fork, fork + (end - fork) * crossed, color, width);
}

double tw_graph_grid_draw_text(const TwPen *pen, const TwGraphGrid *grid, double complex node,
                               double align_x, TwColor color, const char *text) {

  TwTextStyle style = {&color, align_x, 0.5, grid->text_scale, .has_halo = !align_x};
  double gap = (align_x ? -0.65 : 0.65) * grid->text_scale * pen->em;
  return fabs(gap) +
         tw_text_draw(pen->cr, pen->theme, &style, creal(node) + gap, cimag(node), text).width;
}
