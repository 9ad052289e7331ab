#include "learn/lessons/fft/tw-fft-figure.h"

#include "learn/lessons/fft/tw-fft-grid.h"
#include "learn/tw-pen-text.h"

#include <glib/gi18n.h>

#define SIDE_WIDTH 14    /* ems */
#define LARGE_HEIGHT 800 /* pixels */

/* The input stands in column −1, and is reordered on its way to column 0. */
typedef struct {
  TwRect side;
  TwFftGrid grid;
} Layout;

static Layout lay_out(const TwTheme *theme, TwRect bounds, const TwFftModel *graph) {
  double em = theme->font_size;
  Layout layout = {0};
  tw_rect_cut_summary(&bounds, theme);
  if (bounds.width > 3.5 * SIDE_WIDTH * em)
    layout.side = tw_rect_cut_right(&bounds, SIDE_WIDTH * em);
  tw_rect_cut_top(&bounds, 2 * em);
  tw_rect_cut_bottom(&bounds, 0.5 * em);
  tw_rect_cut_left(&bounds, (4.2 + 0.62 * graph->n_stages) * em);
  tw_rect_cut_right(&bounds, (TW_FFT_NAME_WIDTH + tw_fft_grid_value_width(graph) + 1.2) * em);
  tw_rect_cut_left(&bounds, bounds.width / (graph->n_stages + 1));
  layout.grid = tw_fft_grid_fit(theme, bounds, graph);
  return layout;
}

/* The stage that is running or has just run; the first until then. */
static int current_stage(const TwFftFigure *figure) {
  return CLAMP((int)ceil(figure->progress) - 2, 0, figure->graph->n_stages - 1);
}

/* The row whose arithmetic is written out: the highlighted output's, or else the last. */
static int arithmetic_row(const TwFftFigure *figure) {
  return figure->output == TW_NO_OUTPUT ? figure->graph->size - 1 : figure->output;
}

static gboolean is_highlighted(const TwFftFigure *figure, int column, int row) {
  return figure->output != TW_NO_OUTPUT &&
         tw_fft_model_feeds(figure->graph, MAX(column, 0), row, figure->output);
}

/* The order in which edges are drawn, from the bottom up. */
typedef enum {
  LAYER_PENDING,
  LAYER_DONE,
  LAYER_HIGHLIGHTED,
  N_LAYERS
} Layer;

/* The style has a progress of 0 if the edge is not drawn in that layer. */
static TwEdgeStyle style_edge(const TwPen *pen, const TwFftGrid *grid, const TwFftFigure *figure,
                              Layer layer, int stage, gboolean highlighted) {
  const TwColor *hues = pen->theme->hues;
  double progress = figure->progress - 1 - stage, width = grid->line_width;
  if (layer == LAYER_PENDING)
    return highlighted ? (TwEdgeStyle){.progress = progress < 1,
                                       .color = tw_pen_fade(pen, hues[TW_RESULT_HUE], 0.6),
                                       .width = width}
                       : (TwEdgeStyle){.progress = progress < 1,
                                       .color = tw_pen_fade(pen, pen->theme->dim, 0.3),
                                       .width = TW_THIN};
  if (layer == LAYER_HIGHLIGHTED)
    return (TwEdgeStyle){
        .progress = highlighted ? progress : 0, .color = hues[TW_RESULT_HUE], .width = 1.5 * width};
  double strength = figure->output == TW_NO_OUTPUT ? 0.9 : 0.3;
  return (TwEdgeStyle){.progress = highlighted ? 0 : progress,
                       .color = tw_pen_fade(pen, hues[TW_SIGNAL_HUE], strength),
                       .width = width};
}

static void draw_edges(const TwPen *pen, const TwFftGrid *grid, const TwFftFigure *figure) {
  for (Layer layer = 0; layer < N_LAYERS; layer++)
    for (int stage = -1; stage < figure->graph->n_stages; stage++) {
      for (int row = 0; row < figure->graph->size; row++)
        tw_fft_grid_draw_input_edge(
            pen, grid, stage, row,
            style_edge(pen, grid, figure, layer, stage, is_highlighted(figure, stage, row)));
      for (int row = 0; row < figure->graph->size; row++)
        tw_fft_grid_draw_output_edge(
            pen, grid, stage, row,
            style_edge(pen, grid, figure, layer, stage, is_highlighted(figure, stage + 1, row)));
    }
}

static void draw_twiddle_labels(const TwPen *pen, const TwFftGrid *grid, int stage) {
  for (int row = 0; row < grid->graph->size; row++) {
    TwButterfly butterfly = tw_fft_model_butterfly_at(grid->graph, stage, row);
    int leg = (row - butterfly.first) / butterfly.stride;
    double complex place = tw_fft_grid_node(grid, stage + 0.6 * TW_FFT_TWIDDLE_FRACTION, row);
    if (leg > 0)
      tw_pen_label(pen, place - 0.75 * I * pen->em, 0.5, pen->theme->hues[TW_WEIGHT_HUE],
                   "<b>W<sup>%d</sup></b>", butterfly.twiddles[leg]);
    if (leg > 0 && butterfly.radix == 2)
      tw_pen_label(pen, tw_fft_grid_node(grid, stage + 1, row) + (0.55 * I - 0.9) * pen->em, 0.5,
                   pen->theme->foreground, "<b>−</b>");
  }
}

static void draw_columns(const TwPen *pen, const TwFftGrid *grid, const TwFftFigure *figure) {
  const TwFftModel *graph = figure->graph;
  const TwColor *hues = pen->theme->hues, dim = pen->theme->dim;
  for (int column = -1; column <= graph->n_stages; column++) {
    gboolean is_reached = figure->progress >= column + 1;
    for (int row = 0; grid->label_stride == 1 && row < graph->size; row++)
      tw_pen_dot(pen, tw_fft_grid_node(grid, column, row),
                 tw_pen_fade(
                     pen, hues[is_highlighted(figure, column, row) ? TW_RESULT_HUE : TW_SIGNAL_HUE],
                     is_reached ? 1 : 0.35),
                 grid->node_radius);
    if (column == graph->n_stages)
      break;

    g_autofree char *title =
        column < 0 ? g_strdup(_("Reorder")) : g_strdup_printf(_("Stage %d"), column + 1);
    TwRect box = {creal(tw_fft_grid_node(grid, column + 0.07, 0)), grid->area.y - 2 * pen->em,
                  0.86 * grid->stage_width, 2 * pen->em};
    if (column < 0) /* the longest title, which may also stand over the samples' names */
      tw_rect_cut_left(&box, MIN(box.width - 5 * pen->em, 0));
    gboolean is_current = ceil(figure->progress) == column + 2;
    tw_pen_write(pen, box, 0.5, 1,
                 TW_TEXT_PARTS({is_current ? pen->theme->foreground : dim, title}));
    if (column >= 0 && figure->progress > column + 1 && grid->row_height > 1.7 * pen->em)
      draw_twiddle_labels(pen, grid, column);
  }
}

static int last_column_reached(const TwFftFigure *figure) {
  return MIN((int)floor(figure->progress) - 1, figure->graph->n_stages);
}

/* The sample's name, and beyond the wires the row's value in the last column reached. */
static void draw_row_text(const TwPen *pen, const TwFftGrid *grid, const TwFftFigure *figure,
                          int row) {
  const TwFftModel *graph = figure->graph;
  TwColor plain = pen->theme->foreground, dim = pen->theme->dim,
          highlighted = pen->theme->hues[TW_RESULT_HUE];
  int column = last_column_reached(figure);
  char row_digits[TW_FFT_MAX_STAGES + 1], source_digits[TW_FFT_MAX_STAGES + 1];

  g_autofree char *input = g_strdup_printf("x[%d]", row);
  double complex start = tw_fft_grid_node(grid, -1, row);
  double used = tw_fft_grid_draw_text(pen, grid, start, 1, plain, input);
  tw_fft_model_format_digits(graph, tw_fft_model_destination(graph, row), row_digits,
                             source_digits);
  if (column <= 0)
    tw_fft_grid_draw_text(pen, grid, start - used, 1, dim, source_digits);

  g_autofree char *output = g_strdup_printf("Y[%d]", row);
  double complex end = tw_fft_grid_node(grid, graph->n_stages, row);
  if (column == graph->n_stages)
    tw_fft_grid_draw_text(pen, grid, end, 0, row == figure->output ? highlighted : dim, output);

  if (column > 0 && figure->hides_answers)
    return;
  tw_fft_model_format_digits(graph, row, row_digits, source_digits);
  g_autofree char *value =
      column == 0 ? g_strdup_printf("%s  x[%d]", row_digits, graph->source[row])
                  : tw_complex_format(column < 0 ? graph->input[row] : graph->values[column][row],
                                      grid->decimals);
  double complex place = end + TW_FFT_NAME_WIDTH * grid->text_scale * pen->em;
  tw_fft_grid_draw_text(pen, grid, place, 0,
                        column > 0 && is_highlighted(figure, column, row) ? highlighted : plain,
                        value);
}

static void draw_values(const TwPen *pen, const TwFftGrid *grid, const TwFftFigure *figure) {
  const TwFftModel *graph = figure->graph;
  int column = last_column_reached(figure);
  gboolean is_labelled[TW_FFT_MAX_SIZE];
  tw_fft_grid_choose_rows(grid, column < 0 ? graph->input : graph->values[column], figure->output,
                          is_labelled);
  for (int row = 0; row < graph->size; row++)
    if (is_labelled[row])
      draw_row_text(pen, grid, figure, row);

  g_autofree char *title = column > 0 ? g_strdup_printf(_("After stage %d"), column)
                                      : g_strdup(column ? _("Input") : _("Reordered"));
  TwRect box = {grid->area.x + grid->area.width + pen->em, grid->area.y - 2 * pen->em,
                (TW_FFT_NAME_WIDTH + tw_fft_grid_value_width(graph) - 1) * pen->em, 2 * pen->em};
  tw_pen_write(pen, box, 0.5, 1, TW_TEXT_PARTS({pen->theme->foreground, title}));
}

static void draw_circle(const TwPen *pen, TwRect bounds, const TwFftFigure *figure) {
  const TwFftModel *graph = figure->graph;
  TwColor color = pen->theme->hues[TW_WEIGHT_HUE];
  int stage = current_stage(figure), n_used = 0;
  gboolean is_used[TW_FFT_MAX_SIZE] = {0};
  for (int row = 0; row < graph->size; row++) {
    TwButterfly butterfly = tw_fft_model_butterfly_at(graph, stage, row);
    int twiddle = butterfly.twiddles[(row - butterfly.first) / butterfly.stride];
    n_used += !is_used[twiddle];
    is_used[twiddle] = TRUE;
  }

  tw_pen_write_line(pen, &bounds, color, _("<b>Twiddles of stage %d</b>"), stage + 1);
  tw_pen_write_line(pen, &bounds, color, "W = exp(−2πi/%d)", graph->size);
  double radius = MAX(MIN(bounds.width, bounds.height) / 2 - 1.5 * pen->em, pen->em);
  double complex centre = bounds.x + bounds.width / 2 + I * (bounds.y + bounds.height / 2);
  tw_pen_circle(pen, centre, radius, pen->theme->grid);
  for (int power = 0; power < graph->size; power++) {
    double complex direction = tw_turn((double)power / graph->size); /* y grows downwards */
    if (!is_used[power]) {
      tw_pen_dot(pen, centre + radius * direction, pen->theme->dim, 0.11);
      continue;
    }
    tw_pen_arrow(pen, centre, centre + radius * direction, color, n_used > 8 ? TW_THIN : TW_MEDIUM);
    if (n_used <= 8 || 8 * power % graph->size == 0)
      tw_pen_label(pen, centre + (radius + pen->em) * direction, 0.5, color, "W<sup>%d</sup>",
                   power);
  }
}

static void draw_arithmetic(const TwPen *pen, TwRect box, const TwFftFigure *figure, int decimals) {
  static const char *const signs[] = {"+", "− i", "−", "+ i"};
  const TwFftModel *graph = figure->graph;
  const TwColor *hues = pen->theme->hues, plain = pen->theme->foreground;
  int stage = current_stage(figure);
  int row = arithmetic_row(figure);
  TwButterfly butterfly = tw_fft_model_butterfly_at(graph, stage, row);
  int k = (row - butterfly.first) / butterfly.stride;

  tw_pen_write_line(pen, &box, plain, _("<b>◎ Row %d, stage %d</b>"), row, stage + 1);
  for (int leg = 0; leg < butterfly.radix; leg++) {
    g_autofree char *value =
        tw_complex_format(graph->values[stage][tw_butterfly_row(&butterfly, leg)], decimals);
    g_autofree char *term =
        g_strdup_printf("%s (%s)", signs[leg * k * 4 / butterfly.radix % 4], value);
    g_autofree char *twiddle = g_strdup_printf(" W<sup>%d</sup>", butterfly.twiddles[leg]);
    tw_pen_write(pen, tw_rect_cut_top(&box, TW_LINE_HEIGHT * pen->em), 0, 1,
                 TW_TEXT_PARTS({plain, term}, {hues[TW_WEIGHT_HUE], leg ? twiddle : ""}));
  }
  g_autofree char *result = tw_complex_format(graph->values[stage + 1][row], decimals);
  tw_pen_write_line(pen, &box, hues[figure->output == TW_NO_OUTPUT ? TW_SIGNAL_HUE : TW_RESULT_HUE],
                    "<b>= %s</b>", result);
}

static void draw_cost(const TwPen *pen, TwRect box, const TwFftModel *graph) {
  int fast = tw_fft_model_count(graph, graph->n_stages).multiplications;
  int direct = tw_fft_model_count_direct(graph).multiplications;
  TwColor color = pen->theme->hues[TW_SIGNAL_HUE], dim = pen->theme->dim;
  tw_pen_write_line(pen, &box, pen->theme->foreground, "<b>%s</b>", _("Multiplications"));
  tw_pen_write_line(pen, &box, dim, _("Direct DFT, N²: %d"), direct);
  tw_pen_fill(pen, tw_rect_cut_top(&box, 0.5 * pen->em), dim);
  tw_pen_write_line(pen, &box, color, _("This FFT: %d"), fast);
  box.width *= (double)fast / direct;
  tw_pen_fill(pen, tw_rect_cut_top(&box, 0.5 * pen->em), color);
}

static void draw_side(const TwPen *pen, const Layout *layout, const TwFftFigure *figure) {
  const TwFftModel *graph = figure->graph;
  TwRect side = layout->side;
  double line = TW_LINE_HEIGHT * pen->em;
  tw_rect_cut_right(&side, pen->em);
  tw_rect_cut_top(&side, 0.2 * pen->em);
  TwRect cost = tw_rect_cut_bottom(&side, 4.3 * line);
  TwRect arithmetic = tw_rect_cut_bottom(&side, (graph->radices[graph->n_stages - 1] + 2.6) * line);
  if (!figure->idea && !figure->hides_answers)
    draw_cost(pen, cost, graph);
  if (!figure->hides_answers)
    draw_arithmetic(pen, arithmetic, figure, layout->grid.decimals);
  draw_circle(pen, side, figure);
  tw_pen_circle(pen,
                tw_fft_grid_node(&layout->grid, current_stage(figure) + 1, arithmetic_row(figure)),
                (layout->grid.node_radius + 0.22) * pen->em, pen->theme->foreground);
}

char *tw_fft_figure_describe(const TwFftFigure *figure) {
  const TwFftModel *graph = figure->graph;
  int stage = current_stage(figure);
  if (figure->progress <= 1) {
    char row_digits[TW_FFT_MAX_STAGES + 1], source_digits[TW_FFT_MAX_STAGES + 1];
    int row = figure->output == TW_NO_OUTPUT ? 1 : figure->output;
    tw_fft_model_format_digits(graph, row, row_digits, source_digits);
    return g_strdup_printf(
        _("First each sample moves to the row that has its digits reversed: "
          "the index %d has the digits %s, so its sample goes to row %s, which is %d."),
        graph->source[row], source_digits, row_digits, row);
  }
  if (figure->progress < graph->n_stages + 1) {
    TwButterfly butterfly = tw_fft_model_butterfly_at(graph, stage, 0);
    return g_strdup_printf(
        _("Stage %d joins DFTs of length %d into DFTs of length %d. Multiplications so far: %d."),
        stage + 1, butterfly.stride, butterfly.stride * butterfly.radix,
        tw_fft_model_count(graph, stage + 1).multiplications);
  }
  TwOperations fast = tw_fft_model_count(graph, graph->n_stages);
  TwOperations direct = tw_fft_model_count_direct(graph);
  return g_strdup_printf(
      _("That is the whole DFT. Multiplications: %d instead of %d. Additions: %d "
        "instead of %d."),
      fast.multiplications, direct.multiplications, fast.additions, direct.additions);
}

void tw_fft_figure_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                        const TwFftFigure *figure) {
  TwPen pen = tw_pen(cr, theme);
  Layout layout = lay_out(theme, bounds, figure->graph);
  /* On a large screen, smoothing the largest graph's edges would take half of the time. */
  cairo_save(cr);
  if (figure->graph->size == TW_FFT_MAX_SIZE && bounds.height > LARGE_HEIGHT &&
      !tw_is_for_print(cr))
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
  draw_edges(&pen, &layout.grid, figure);
  cairo_restore(cr);
  draw_columns(&pen, &layout.grid, figure);
  draw_values(&pen, &layout.grid, figure);
  if (layout.side.width > 0 && tw_idea_is_reached(figure->idea, 2))
    draw_side(&pen, &layout, figure);
}

int tw_fft_figure_pick(const TwTheme *theme, TwRect bounds, const TwFftFigure *figure,
                       const TwPointer *pointer) {
  Layout layout = lay_out(theme, bounds, figure->graph);
  int row = floor((pointer->y - layout.grid.area.y) / layout.grid.row_height);
  gboolean is_on_graph = pointer->x < bounds.x + bounds.width - layout.side.width;
  return is_on_graph && row >= 0 && row < figure->graph->size ? row : TW_NO_OUTPUT;
}
