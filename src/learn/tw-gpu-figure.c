#include "learn/tw-gpu-figure.h"

#include "learn/tw-graph-grid.h"
#include "learn/tw-phrase.h"

#include <glib/gi18n.h>

#define WRONG_HUE TW_HUE_RED
#define HEADER_HEIGHT 3.4 /* ems */

typedef struct {
  TwRect verdict;
  TwGraphGrid grid;
  gboolean shows_right_values;
} Layout;

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwGpuRun *run) {
  double em = theme->font_size;
  Layout layout = {.verdict = tw_rect_cut_verdict(&bounds, theme),
                   .shows_right_values = bounds.width > 55 * em};
  tw_rect_cut_top(&bounds, HEADER_HEIGHT * em);
  tw_rect_cut_bottom(&bounds, 0.5 * em);
  tw_rect_cut_left(&bounds, 5.5 * em);
  tw_rect_cut_right(&bounds, (TW_GRAPH_NAME_WIDTH +
                              (1 + layout.shows_right_values) * tw_graph_value_width(&run->graph)) *
                                 em);
  layout.grid = tw_graph_grid_fit(theme, bounds, &run->graph);
  return layout;
}

/* Red is kept for what is wrong. */
static TwColor thread_color(const TwPen *pen, const TwGpuFigure *figure, int thread) {
  static const TwHue hues[] = {TW_HUE_BLUE, TW_HUE_ORANGE, TW_HUE_GREEN, TW_HUE_PINK};
  int index = figure->colors_blocks ? thread / figure->run->block_size : thread;
  return pen->theme->hues[hues[index % G_N_ELEMENTS(hues)]];
}

static void write_header(const TwPen *pen, const TwGraphGrid *grid, double first, double last,
                         int line, TwColor color, const char *text) {
  double height = TW_LINE_HEIGHT * pen->em;
  TwRect box = {creal(tw_graph_grid_node(grid, first, 0)),
                grid->area.y - HEADER_HEIGHT * pen->em + line * height,
                (last - first) * grid->stage_width, height};
  tw_pen_write(pen, box, 0.5, 1, TW_PHRASES({color, text}));
}

static TwRect block_band(const TwGraphGrid *grid, const TwGpuRun *run, int block, double first,
                         double last) {
  double height = grid->row_height * run->block_size * run->rows_per_thread;
  double gap = MIN(0.12 * grid->row_height, 4);
  return (TwRect){creal(tw_graph_grid_node(grid, first, 0)), grid->area.y + block * height + gap,
                  (last - first) * grid->stage_width, height - 2 * gap};
}

static void draw_memory(const TwPen *pen, const TwGraphGrid *grid, const TwGpuRun *run) {
  int n_stages = run->graph.n_stages, n_local = 1;
  while (n_local < n_stages && run->waits[n_local] == TW_WAIT_BARRIER)
    n_local++;
  for (int block = 0; block < run->n_threads / run->block_size; block++) {
    TwRect band = block_band(grid, run, block, 0, n_local);
    band.x -= 5 * pen->em;
    band.width += 5 * pen->em;
    tw_pen_fill(pen, band, tw_pen_fade(pen, pen->theme->foreground, 0.06));
    g_autofree char *name = g_strdup_printf(_("Block %d"), block);
    TwTextStyle style = {.align_x = 0.5, .scale = 0.9, .is_bold = TRUE, .is_upright = TRUE};
    if (band.height > 4 * pen->em)
      tw_text_draw(pen->cr, pen->theme, &style, band.x + 0.2 * pen->em, band.y + band.height / 2,
                   name);
  }
  write_header(pen, grid, 0, n_local, 0, pen->theme->dim, _("In each block’s local memory"));
  if (n_local < n_stages)
    write_header(pen, grid, n_local, n_stages, 0, pen->theme->dim, _("In global memory"));
}

static void draw_wait(const TwPen *pen, const TwGraphGrid *grid, const TwGpuRun *run, int stage) {
  gboolean is_removed = stage == run->removed, is_launch = run->waits[stage] == TW_WAIT_LAUNCH;
  TwColor color = is_removed ? pen->theme->hues[WRONG_HUE] : pen->theme->foreground;
  for (int block = 0; block < (is_launch ? 1 : run->n_threads / run->block_size); block++) {
    TwRect band = block_band(grid, run, block, stage, stage);
    double complex top = band.x + I * band.y;
    double complex bottom = top + I * (is_launch ? grid->area.height : band.height);
    if (is_removed)
      tw_pen_dashes(pen, top, bottom, color, TW_THIN);
    else
      tw_pen_line(pen, top, bottom, color, is_launch ? 0.5 : 0.25);
  }
  const char *name = is_removed ? _("removed") : is_launch ? _("new launch") : _("barrier");
  g_autofree char *markup = g_strdup_printf("<b>%s</b>", name);
  write_header(pen, grid, stage - 0.48, stage + 0.48, 1, color, markup);
}

static double progress_of(const TwGpuFigure *figure, int stage, int row) {
  const TwGpuRun *run = figure->run;
  int thread = tw_gpu_run_thread_at(run, stage, row);
  return (figure->time - run->start[stage][thread]) /
         (run->finish[stage][thread] - run->start[stage][thread]);
}

/* The way ahead is faint, and lies under the way already gone. */
static TwEdgeStyle style_edge(const TwPen *pen, const TwGraphGrid *grid, const TwGpuFigure *figure,
                              int stage, int row, gboolean is_ahead) {
  TwColor color = thread_color(pen, figure, tw_gpu_run_thread_at(figure->run, stage, row));
  double progress = progress_of(figure, stage, row);
  return is_ahead ? (TwEdgeStyle){progress < 1, tw_pen_fade(pen, color, 0.35), TW_THIN}
                  : (TwEdgeStyle){progress, color, grid->line_width};
}

static void draw_edges(const TwPen *pen, const TwGraphGrid *grid, const TwGpuFigure *figure,
                       int stage, gboolean is_ahead) {
  for (int row = 0; row < grid->graph->size; row++)
    tw_graph_grid_draw_inlet(pen, grid, stage, row,
                             style_edge(pen, grid, figure, stage, row, is_ahead));
  for (int row = 0; row < grid->graph->size; row++)
    tw_graph_grid_draw_outlet(pen, grid, stage, row,
                              style_edge(pen, grid, figure, stage, row, is_ahead));
}

static void draw_cross(const TwPen *pen, double complex centre, double radius) {
  for (int side = -1; side <= 1; side += 2) {
    double complex arm = radius * pen->em * (1 + side * I);
    tw_pen_line(pen, centre - arm, centre + arm, pen->theme->hues[WRONG_HUE], 0.6 * radius);
  }
}

static void draw_nodes(const TwPen *pen, const TwGraphGrid *grid, const TwGpuFigure *figure,
                       int stage) {
  const TwGpuRun *run = figure->run;
  for (int row = 0; row < run->graph.size; row++) {
    int thread = tw_gpu_run_thread_at(run, stage, row);
    TwColor color = thread_color(pen, figure, thread);
    double progress = progress_of(figure, stage, row);
    double complex start = tw_graph_grid_node(grid, stage, row);
    double complex end = tw_graph_grid_node(grid, stage + 1, row);
    if (progress >= 1 && stage + 1 == run->graph.n_stages &&
        tw_gpu_run_is_wrong(run, stage + 1, row))
      draw_cross(pen, end, 1.2 * grid->node_radius);
    else if (progress >= 1 && grid->label_stride == 1)
      tw_pen_dot(pen, end, color, 1.2 * grid->node_radius);
    if (progress >= 0 && run->stale[stage][row])
      draw_cross(pen, start + 0.12 * grid->stage_width, 1.4 * grid->node_radius);
    if (grid->row_height > 1.5 * pen->em && grid->stage_width > 5 * pen->em)
      tw_pen_label(pen, start + 0.26 * grid->stage_width - 0.65 * I * pen->em, 0.5, color, "T%d",
                   thread);
  }
}

/* From the last node to the column of values that came out, or to the next. */
static double value_offset(const TwPen *pen, const TwGraphGrid *grid, int column) {
  return (TW_GRAPH_NAME_WIDTH + column * tw_graph_value_width(grid->graph)) * grid->text_scale *
         pen->em;
}

static void draw_row_text(const TwPen *pen, const Layout *layout, const TwGpuFigure *figure,
                          int row) {
  const TwGpuRun *run = figure->run;
  const TwGraphGrid *grid = &layout->grid;
  TwColor plain = pen->theme->foreground, dim = pen->theme->dim;
  int last = run->graph.n_stages;
  double complex end = tw_graph_grid_node(grid, last, row);

  g_autofree char *input = g_strdup_printf("x[%d]", run->graph.source[row]);
  g_autofree char *output = g_strdup_printf("Y[%d]", row);
  tw_graph_grid_draw_text(pen, grid, tw_graph_grid_node(grid, 0, row), 1, plain, input);
  tw_graph_grid_draw_text(pen, grid, end, 0, dim, output);
  if (progress_of(figure, last - 1, row) < 1)
    return;

  gboolean is_wrong = tw_gpu_run_is_wrong(run, last, row);
  g_autofree char *value = tw_complex_format(run->values[last][row], grid->decimals);
  g_autofree char *right = tw_complex_format(run->graph.values[last][row], grid->decimals);
  tw_graph_grid_draw_text(pen, grid, end + value_offset(pen, grid, 0), 0,
                          is_wrong ? pen->theme->hues[WRONG_HUE] : plain, value);

  if (is_wrong && layout->shows_right_values)
    tw_graph_grid_draw_text(pen, grid, end + value_offset(pen, grid, 1), 0, dim, right);
}

char *tw_gpu_figure_describe(const TwGpuFigure *figure) {
  const TwGpuRun *run = figure->run;
  int n_stages = run->graph.n_stages;
  if (figure->time >= n_stages && run->n_stale == 0)
    return g_strdup(_("No thread read a value before it was written, and every output is right."));
  if (figure->time >= n_stages)
    return g_strdup_printf(_("Values read before they were written: %d. Wrong outputs: %d of %d."),
                           run->n_stale, run->n_wrong, run->graph.size);

  int n_working = 0;
  for (int stage = 0; stage < n_stages; stage++)
    for (int thread = 0; thread < run->n_threads; thread++)
      n_working +=
          figure->time >= run->start[stage][thread] && figure->time < run->finish[stage][thread];
  return g_strdup_printf(_("Blocks: %d. Threads at work: %d. Threads waiting: %d."),
                         run->n_threads / run->block_size, n_working, run->n_threads - n_working);
}

void tw_gpu_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwGpuFigure *figure) {
  const TwGpuRun *run = figure->run;
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, run);
  const TwGraphGrid *grid = &layout.grid;
  draw_memory(&pen, grid, run);
  for (int stage = 0; stage < run->graph.n_stages; stage++) {
    draw_edges(&pen, grid, figure, stage, TRUE);
    draw_edges(&pen, grid, figure, stage, FALSE);
  }
  for (int stage = 1; stage < run->graph.n_stages; stage++)
    draw_wait(&pen, grid, run, stage);
  for (int stage = 0; stage < run->graph.n_stages; stage++)
    draw_nodes(&pen, grid, figure, stage);
  for (int row = 0; row < run->graph.size; row += grid->label_stride)
    draw_row_text(&pen, &layout, figure, row);

  if (run->n_wrong && layout.shows_right_values && figure->time >= run->graph.n_stages)
    tw_pen_label(&pen,
                 grid->area.x + grid->area.width + value_offset(&pen, grid, 1) + 0.6 * pen.em +
                     I * (grid->area.y - pen.em),
                 0, theme->dim, "%s", _("should be"));
  g_autofree char *verdict = tw_gpu_figure_describe(figure);
  tw_pen_verdict(&pen, layout.verdict, verdict);
}

int tw_gpu_figure_pick(const TwTheme *theme, TwRect bounds, const TwGpuFigure *figure,
                       const TwPointer *pointer) {
  TwGraphGrid grid = lay_out(theme, bounds, figure->run).grid;
  double column = (pointer->start_x - grid.area.x) / grid.stage_width;
  int stage = lround(column);
  gboolean is_near =
      fabs(column - stage) < 0.3 && pointer->start_y < grid.area.y + grid.area.height;
  return is_near && stage > 0 && stage < figure->run->graph.n_stages ? stage : TW_GPU_NONE_REMOVED;
}
