#include "learn/lessons/gpu/tw-gpu-figure.h"

#include "learn/lessons/fft/tw-fft-grid.h"
#include "learn/tw-pen-text.h"

#include <glib/gi18n.h>

#define HEADER_HEIGHT 3.4 /* ems */

typedef struct {
  TwFftGrid grid;
  gboolean shows_right_values;
} Layout;

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwGpuModel *model) {
  double em = theme->font_size;
  tw_rect_cut_summary(&bounds, theme);
  Layout layout = {.shows_right_values = bounds.width > 55 * em};
  tw_rect_cut_top(&bounds, HEADER_HEIGHT * em);
  tw_rect_cut_bottom(&bounds, 0.5 * em);
  tw_rect_cut_left(&bounds, 5.5 * em);
  tw_rect_cut_right(&bounds, (TW_FFT_NAME_WIDTH + (1 + layout.shows_right_values) *
                                                      tw_fft_grid_value_width(&model->graph)) *
                                 em);
  layout.grid = tw_fft_grid_fit(theme, bounds, &model->graph);
  return layout;
}

/* Blues and greys, since the other colours have their meanings. */
static TwColor thread_color(const TwPen *pen, const TwGpuFigure *figure, int thread) {
  const TwTheme *theme = pen->theme;
  const TwColor colors[] = {theme->hues[TW_SIGNAL_HUE], theme->foreground,
                            theme->hues[TW_SECOND_HUE], tw_pen_fade(pen, theme->foreground, 0.5)};
  int index = figure->colors_blocks ? thread / figure->model->block_size : thread;
  return colors[index % G_N_ELEMENTS(colors)];
}

static void write_header(const TwPen *pen, const TwFftGrid *grid, double first, double last,
                         int line, TwColor color, const char *text) {
  double height = TW_LINE_HEIGHT * pen->em;
  TwRect box = {creal(tw_fft_grid_node(grid, first, 0)),
                grid->area.y - HEADER_HEIGHT * pen->em + line * height,
                (last - first) * grid->stage_width, height};
  tw_pen_write(pen, box, 0.5, 1, TW_TEXT_PARTS({color, text}));
}

static TwRect block_band(const TwFftGrid *grid, const TwGpuModel *model, int block, double first,
                         double last) {
  double height = grid->row_height * model->block_size * model->rows_per_thread;
  double gap = MIN(0.12 * grid->row_height, 4);
  return (TwRect){creal(tw_fft_grid_node(grid, first, 0)), grid->area.y + block * height + gap,
                  (last - first) * grid->stage_width, height - 2 * gap};
}

static void draw_memory(const TwPen *pen, const TwFftGrid *grid, const TwGpuModel *model) {
  int n_stages = model->graph.n_stages, n_local = tw_gpu_model_count_local_stages(model);
  for (int block = 0; block < model->n_threads / model->block_size; block++) {
    TwRect band = block_band(grid, model, block, 0, n_local);
    band.x -= 5 * pen->em;
    band.width += 5 * pen->em;
    tw_pen_fill(pen, band, tw_pen_fade(pen, pen->theme->foreground, 0.06));
    g_autofree char *name = g_strdup_printf(_("Block %d"), block);
    TwTextStyle style = {.align_x = 0.5, .scale = 0.9, .is_bold = TRUE, .is_upright = TRUE};
    if (band.height > 4 * pen->em)
      tw_text_draw(pen->cr, pen->theme, &style, band.x + 0.2 * pen->em, band.y + band.height / 2,
                   name);
  }
  write_header(pen, grid, 0, n_local, 0, pen->theme->dim,
               _("In each block’s local (CUDA: shared) memory"));
  if (n_local < n_stages)
    write_header(pen, grid, n_local, n_stages, 0, pen->theme->dim, _("In global memory"));
}

static void draw_wait(const TwPen *pen, const TwFftGrid *grid, const TwGpuModel *model, int stage) {
  gboolean is_removed = stage == model->removed, is_launch = model->waits[stage] == TW_WAIT_LAUNCH;
  TwColor color = is_removed ? pen->theme->hues[TW_WRONG_HUE] : pen->theme->foreground;
  for (int block = 0; block < (is_launch ? 1 : model->n_threads / model->block_size); block++) {
    TwRect band = block_band(grid, model, block, stage, stage);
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
  const TwGpuModel *model = figure->model;
  int thread = tw_gpu_model_thread_at(model, stage, row);
  return (figure->time - model->start[stage][thread]) /
         (model->finish[stage][thread] - model->start[stage][thread]);
}

/* Edges that are still to come are faint, and are drawn under the finished ones. */
static TwEdgeStyle style_edge(const TwPen *pen, const TwFftGrid *grid, const TwGpuFigure *figure,
                              int stage, int row, gboolean is_pending) {
  TwColor color = thread_color(pen, figure, tw_gpu_model_thread_at(figure->model, stage, row));
  double progress = progress_of(figure, stage, row);
  return is_pending
             ? (TwEdgeStyle){.progress = progress < 1,
                             .color = tw_pen_fade(pen, color, 0.35),
                             .width = TW_THIN}
             : (TwEdgeStyle){.progress = progress, .color = color, .width = grid->line_width};
}

static void draw_edges(const TwPen *pen, const TwFftGrid *grid, const TwGpuFigure *figure,
                       int stage, gboolean is_pending) {
  for (int row = 0; row < grid->graph->size; row++)
    tw_fft_grid_draw_input_edge(pen, grid, stage, row,
                                style_edge(pen, grid, figure, stage, row, is_pending));
  for (int row = 0; row < grid->graph->size; row++)
    tw_fft_grid_draw_output_edge(pen, grid, stage, row,
                                 style_edge(pen, grid, figure, stage, row, is_pending));
}

static void draw_cross(const TwPen *pen, double complex centre, double radius) {
  for (int side = -1; side <= 1; side += 2) {
    double complex arm = radius * pen->em * (1 + side * I);
    tw_pen_line(pen, centre - arm, centre + arm, pen->theme->hues[TW_WRONG_HUE], 0.6 * radius);
  }
}

static void draw_nodes(const TwPen *pen, const TwFftGrid *grid, const TwGpuFigure *figure,
                       int stage) {
  const TwGpuModel *model = figure->model;
  for (int row = 0; row < model->graph.size; row++) {
    int thread = tw_gpu_model_thread_at(model, stage, row);
    TwColor color = thread_color(pen, figure, thread);
    double progress = progress_of(figure, stage, row);
    double complex start = tw_fft_grid_node(grid, stage, row);
    double complex end = tw_fft_grid_node(grid, stage + 1, row);
    if (progress >= 1 && stage + 1 == model->graph.n_stages &&
        tw_gpu_model_is_wrong(model, stage + 1, row))
      tw_pen_hollow_dot(pen, end, pen->theme->hues[TW_WRONG_HUE], 1.5 * grid->node_radius);
    else if (progress >= 1 && grid->label_stride == 1)
      tw_pen_dot(pen, end, color, 1.2 * grid->node_radius);
    if (progress >= 0 && model->stale[stage][row])
      draw_cross(pen, start + 0.12 * grid->stage_width, 1.4 * grid->node_radius);
    if (grid->row_height > 1.5 * pen->em && grid->stage_width > 5 * pen->em)
      tw_pen_label(pen, start + 0.26 * grid->stage_width - 0.65 * I * pen->em, 0.5, color, "T%d",
                   thread);
  }
}

/* The distance from the last node to a column of text: 0 for the computed values, 1 for the correct
 * ones. */
static double value_offset(const TwPen *pen, const TwFftGrid *grid, int column) {
  return (TW_FFT_NAME_WIDTH + column * tw_fft_grid_value_width(grid->graph)) * grid->text_scale *
         pen->em;
}

static void draw_row_text(const TwPen *pen, const Layout *layout, const TwGpuFigure *figure,
                          int row) {
  const TwGpuModel *model = figure->model;
  const TwFftGrid *grid = &layout->grid;
  TwColor plain = pen->theme->foreground, dim = pen->theme->dim;
  int last = model->graph.n_stages;
  double complex end = tw_fft_grid_node(grid, last, row);

  g_autofree char *input = g_strdup_printf("x[%d]", model->graph.source[row]);
  g_autofree char *output = g_strdup_printf("Y[%d]", row);
  tw_fft_grid_draw_text(pen, grid, tw_fft_grid_node(grid, 0, row), 1, plain, input);
  tw_fft_grid_draw_text(pen, grid, end, 0, dim, output);
  if (figure->hides_answers || progress_of(figure, last - 1, row) < 1)
    return;

  gboolean is_wrong = tw_gpu_model_is_wrong(model, last, row);
  g_autofree char *value = tw_complex_format(model->values[last][row], grid->decimals);
  g_autofree char *right = tw_complex_format(model->graph.values[last][row], grid->decimals);
  tw_fft_grid_draw_text(pen, grid, end + value_offset(pen, grid, 0), 0,
                        is_wrong ? pen->theme->hues[TW_WRONG_HUE] : plain, value);

  if (is_wrong && layout->shows_right_values)
    tw_fft_grid_draw_text(pen, grid, end + value_offset(pen, grid, 1), 0, dim, right);
}

char *tw_gpu_figure_describe(const TwGpuFigure *figure) {
  const TwGpuModel *model = figure->model;
  int n_stages = model->graph.n_stages;
  if (figure->time >= n_stages && model->n_stale == 0)
    return g_strdup(_("No thread read a value before it was written, and every output is right."));
  if (figure->time >= n_stages)
    return g_strdup_printf(
        _("× Values read before they were written: %d. ○ Wrong outputs: %d of %d."), model->n_stale,
        model->n_wrong, model->graph.size);

  int n_working = 0;
  for (int stage = 0; stage < n_stages; stage++)
    for (int thread = 0; thread < model->n_threads; thread++)
      n_working += figure->time >= model->start[stage][thread] &&
                   figure->time < model->finish[stage][thread];
  return g_strdup_printf(_("Blocks: %d. Threads at work: %d. Threads waiting: %d."),
                         model->n_threads / model->block_size, n_working,
                         model->n_threads - n_working);
}

void tw_gpu_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwGpuFigure *figure) {
  const TwGpuModel *model = figure->model;
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, model);
  const TwFftGrid *grid = &layout.grid;
  if (tw_idea_is_reached(figure->idea, 2))
    draw_memory(&pen, grid, model);
  for (int stage = 0; stage < model->graph.n_stages; stage++) {
    draw_edges(&pen, grid, figure, stage, TRUE);
    draw_edges(&pen, grid, figure, stage, FALSE);
  }
  for (int stage = 1; stage < model->graph.n_stages && tw_idea_is_reached(figure->idea, 3); stage++)
    draw_wait(&pen, grid, model, stage);
  for (int stage = 0; stage < model->graph.n_stages; stage++)
    draw_nodes(&pen, grid, figure, stage);
  gboolean is_labelled[TW_FFT_MAX_SIZE];
  tw_fft_grid_choose_rows(grid, model->values[model->graph.n_stages], -1, is_labelled);
  for (int row = 0; row < model->graph.size; row++)
    if (is_labelled[row])
      draw_row_text(&pen, &layout, figure, row);

  if (!figure->hides_answers && model->n_wrong && layout.shows_right_values &&
      figure->time >= model->graph.n_stages)
    tw_pen_label(&pen,
                 grid->area.x + grid->area.width + value_offset(&pen, grid, 1) + 0.6 * pen.em +
                     I * (grid->area.y - pen.em),
                 0, theme->dim, "%s", _("should be"));
}

int tw_gpu_figure_pick(const TwTheme *theme, TwRect bounds, const TwGpuFigure *figure,
                       const TwPointer *pointer) {
  TwFftGrid grid = lay_out(theme, bounds, figure->model).grid;
  double column = (pointer->start_x - grid.area.x) / grid.stage_width;
  int stage = lround(column);
  gboolean is_near = tw_idea_is_reached(figure->idea, 3) && fabs(column - stage) < 0.3 &&
                     pointer->start_y < grid.area.y + grid.area.height;
  return is_near && stage > 0 && stage < figure->model->graph.n_stages ? stage
                                                                       : TW_GPU_NONE_REMOVED;
}
