#include "plot/tw-heatmap.h"

#include "plot/tw-caption.h"
#include "plot/tw-colormap.h"
#include "plot/tw-level-fit.h"

#include <math.h>

typedef double (*EdgeFunc)(const TwSpectrogram *spectrogram, int cell);

typedef struct {
  int first, end;
} Cells;

/* A pixel takes the cells whose centres lie in it, so that none is lost and none is smeared over
 * two pixels; a pixel with none takes the cell that covers its own centre. */
static Cells *assign_cells(const TwSpectrogram *spectrogram, EdgeFunc get_edge, int n_cells,
                           const TwAxis *axis, int n_pixels) {
  Cells *pixels = g_new0(Cells, n_pixels);
  double from = 0, to = 0;
  for (int edge = 0, last_centre = -1; edge <= n_cells; edge++, from = to) {
    to = n_pixels * CLAMP(tw_axis_to_fraction(axis, get_edge(spectrogram, edge)), 0, 1);
    if (edge == 0 || to <= from)
      continue;
    for (int pixel = (int)ceil(from - 0.5); pixel + 0.5 < to; pixel++)
      if (pixels[pixel].end == 0)
        pixels[pixel] = (Cells){edge - 1, edge};
    int centre = MIN((int)((from + to) / 2), n_pixels - 1);
    pixels[centre] = (Cells){centre == last_centre ? pixels[centre].first : edge - 1, edge};
    last_centre = centre;
  }
  return pixels;
}

/* Each row's largest level over some columns, or NULL if none of those has been computed. */
static const float *merge_columns(const TwSpectrogram *spectrogram, int trace, Cells columns,
                                  float *scratch) {
  const float *merged = NULL;
  for (int column = columns.first; column < columns.end; column++) {
    if (spectrogram->states[trace * spectrogram->n_columns + column] == TW_COLUMN_EMPTY)
      continue;
    const float *db = tw_spectrogram_get_column(spectrogram, trace, column);
    for (int row = 0; merged && row < spectrogram->n_rows; row++)
      scratch[row] = MAX(merged[row], db[row]);
    merged = merged ? scratch : db;
  }
  return merged;
}

/* One column of pixels, from the bottom up. */
static void colour_column(const float *db, const Cells *rows, int height, const TwAxis *levels,
                          const guint32 *colors, guint32 *bottom, ptrdiff_t stride) {
  float lowest = (float)levels->min,
        scale = (float)(TW_COLORMAP_SIZE / (levels->max - levels->min));
  for (int y = 0; y < height; y++) {
    float level = lowest;
    for (int row = rows[y].first; row < rows[y].end; row++)
      level = MAX(db[row], level);
    float shade = MIN((level - lowest) * scale, TW_COLORMAP_SIZE - 1);
    bottom[-y * stride] = rows[y].end ? colors[(int)shade] : 0;
  }
}

static void paint_image(cairo_t *cr, cairo_surface_t *image, TwRect area) {
  cairo_surface_mark_dirty(image);
  cairo_save(cr);
  cairo_translate(cr, area.x, area.y);
  cairo_scale(cr, area.width / cairo_image_surface_get_width(image),
              area.height / cairo_image_surface_get_height(image));
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_rectangle(cr, 0, 0, cairo_image_surface_get_width(image),
                  cairo_image_surface_get_height(image));
  cairo_fill(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

TwAxis tw_heatmap_get_level_axis(const TwSpectrogram *spectrogram, const TwSettings *settings) {
  TwLevelRange range = TW_NO_LEVELS;
  if (spectrogram)
    range = (TwLevelRange){.low = spectrogram->floor_db, .high = spectrogram->peak_db};
  return tw_level_fit_colours(tw_level_axis(&settings->view, &settings->scaling), range);
}

void tw_heatmap_draw(cairo_t *cr, const TwChart *chart, const TwSpectrogram *spectrogram, int trace,
                     const TwSettings *settings, double pixel_scale) {
  int width = (int)ceil(chart->area.width * pixel_scale),
      height = (int)ceil(chart->area.height * pixel_scale);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  if (!pixels) {
    cairo_set_source_surface(cr, image, 0, 0); /* hands the lack of memory on to `cr` */
    return;
  }

  ptrdiff_t stride = cairo_image_surface_get_stride(image) / (int)sizeof *pixels;
  const guint32 *colors = tw_colormap_get(settings->view.colours);
  TwAxis levels = tw_heatmap_get_level_axis(spectrogram, settings);
  g_autofree Cells *columns = assign_cells(spectrogram, tw_spectrogram_get_column_edge,
                                           spectrogram->n_columns, &chart->x, width);
  g_autofree Cells *rows = assign_cells(spectrogram, tw_spectrogram_get_row_edge,
                                        spectrogram->n_rows, &chart->y, height);
  g_autofree float *scratch = g_new(float, spectrogram->n_rows);
  for (int x = 0; x < width; x++) {
    const float *db = merge_columns(spectrogram, trace, columns[x], scratch);
    if (db)
      colour_column(db, rows, height, &levels, colors, pixels + (height - 1) * stride + x, stride);
  }
  paint_image(cr, image, chart->area);
}

void tw_heatmap_draw_scale(cairo_t *cr, TwRect area, TwColours colours) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, TW_COLORMAP_SIZE);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  for (int y = 0; pixels && y < TW_COLORMAP_SIZE; y++)
    pixels[y] = tw_colormap_get(colours)[TW_COLORMAP_SIZE - 1 - y];
  paint_image(cr, image, area);
}

static int find_cell(const TwSpectrogram *spectrogram, EdgeFunc get_edge, int n_cells,
                     double value) {
  for (int cell = 0; cell < n_cells && get_edge(spectrogram, cell) <= value; cell++)
    if (value <= get_edge(spectrogram, cell + 1))
      return cell;
  return -1;
}

double tw_heatmap_get_level(const TwSpectrogram *spectrogram, int trace, double seconds,
                            double frequency) {
  int column =
      find_cell(spectrogram, tw_spectrogram_get_column_edge, spectrogram->n_columns, seconds);
  int row = find_cell(spectrogram, tw_spectrogram_get_row_edge, spectrogram->n_rows, frequency);
  if (column < 0 || row < 0 ||
      spectrogram->states[trace * spectrogram->n_columns + column] != TW_COLUMN_EXACT)
    return NAN;
  return tw_spectrogram_get_column(spectrogram, trace, column)[row];
}
