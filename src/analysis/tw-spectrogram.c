#include "analysis/tw-spectrogram.h"

#include "analysis/tw-power-scan.h"
#include "analysis/tw-reassignment.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <math.h>

#define DETAIL_FLOPS 1e9

/* The floor is the level that this share of the cells stays under, of those near enough to the
 * peak. Deeper ones are the void that a codec or a filter leaves. */
#define FLOOR_SHARE 0.3
enum {
  DEEPEST_FLOOR_DB = 110,
  FLOOR_SAMPLES = 1 << 16,
  LANES = 32,
};

typedef struct {
  TwSpectrogram *spectrogram;
  gint64 stride; /* frames on the grid to each one that is transformed */
  TwCells cells; /* empty if rows come already scaled */
} Filling;

/* Rows of whole bins, from `first` to `end`. */
static void divide_bins(TwSpectrogram *spectrogram, int most_rows, TwBand bins, size_t first,
                        size_t end) {
  gboolean is_log = spectrogram->origin.settings.view.spacing == TW_SPACING_LOG;
  size_t previous = first;
  spectrogram->row_edges[0] = first - 0.5;
  for (int row = 1; row < most_rows; row++) {
    size_t start = is_log
                       ? (size_t)ceil(bins.low * pow(bins.high / bins.low, (double)row / most_rows))
                       : first + tw_divide_up(row * (end - first), most_rows);
    if (start > previous && start < end) {
      spectrogram->row_edges[++spectrogram->n_rows] = start - 0.5;
      previous = start;
    }
  }
  spectrogram->row_edges[++spectrogram->n_rows] = end - 0.5;
}

/* Rows of equal height in the picture. */
static void divide_axis(TwSpectrogram *spectrogram, int n_rows, TwBand bins) {
  gboolean is_log = spectrogram->origin.settings.view.spacing == TW_SPACING_LOG;
  spectrogram->n_rows = n_rows;
  for (int row = 0; row <= n_rows; row++) {
    double share = (double)row / n_rows;
    spectrogram->row_edges[row] = is_log ? bins.low * pow(bins.high / bins.low, share)
                                         : bins.low + share * (bins.high - bins.low);
  }
}

static gboolean divide_rows(TwSpectrogram *spectrogram, int most_rows, GError **error) {
  const TwSettings *settings = &spectrogram->origin.settings;
  double low = 0, high = 0, bin_width = tw_origin_get_bin_width(&spectrogram->origin);
  tw_settings_get_frequency_range(settings, spectrogram->origin.sample_rate, &low, &high);
  TwBand bins = {low / bin_width, high / bin_width};
  size_t end = MIN((size_t)lround(bins.high) + 1, tw_bin_count(settings->size));
  size_t first = MIN((size_t)lround(bins.low), end - 1);
  gboolean splits_bins =
      settings->method == TW_METHOD_REASSIGNED &&
      (settings->view.spacing == TW_SPACING_LOG || (size_t)most_rows > end - first);
  spectrogram->row_edges = tw_new(
      double, (splits_bins ? (size_t)most_rows : MIN((size_t)most_rows, end - first)) + 1, error);
  if (!spectrogram->row_edges)
    return FALSE;
  if (splits_bins)
    divide_axis(spectrogram, most_rows, bins);
  else
    divide_bins(spectrogram, most_rows, bins, first, end);
  return TRUE;
}

static gboolean allocate(TwSpectrogram *spectrogram, GError **error) {
  gint64 n_columns = (gint64)spectrogram->origin.n_traces * spectrogram->n_columns;
  if (n_columns * spectrogram->n_rows > TW_MAX_SPECTROGRAM_CELLS)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("Channels × columns × rows may be %lld at most. Ask for a smaller "
                     "spectrogram, or for one channel."),
                   (long long)TW_MAX_SPECTROGRAM_CELLS);
  spectrogram->states = tw_new0(guint8, n_columns, error);
  if (spectrogram->states)
    spectrogram->db = tw_new0(float, n_columns * spectrogram->n_rows, error);
  return spectrogram->db != NULL;
}

TwSpectrogram *tw_spectrogram_new(TwSource *source, const TwSettings *settings, int most_columns,
                                  int most_rows, GError **error) {
  g_autoptr(TwSpectrogram) spectrogram = g_atomic_rc_box_new0(TwSpectrogram);
  if (!tw_origin_init(&spectrogram->origin, source, settings, error))
    return NULL;
  spectrogram->grid = tw_scan_get_grid(&spectrogram->origin);
  spectrogram->origin.n_frames = spectrogram->grid.count;
  spectrogram->origin.is_draft = TRUE;
  spectrogram->floor_db = spectrogram->peak_db = NAN;
  spectrogram->n_columns = (int)MIN(most_columns, spectrogram->grid.count);
  return divide_rows(spectrogram, most_rows, error) && allocate(spectrogram, error)
             ? g_steal_pointer(&spectrogram)
             : NULL;
}

TwSpectrogram *tw_spectrogram_copy(const TwSpectrogram *spectrogram, GError **error) {
  g_autoptr(TwSpectrogram) copy = g_atomic_rc_box_new(TwSpectrogram);
  *copy = (TwSpectrogram){.grid = spectrogram->grid,
                          .n_columns = spectrogram->n_columns,
                          .n_rows = spectrogram->n_rows,
                          .floor_db = spectrogram->floor_db,
                          .peak_db = spectrogram->peak_db};
  tw_origin_copy(&copy->origin, &spectrogram->origin);
  copy->row_edges = g_memdup2(spectrogram->row_edges, (copy->n_rows + 1) * sizeof(double));
  if (!allocate(copy, error))
    return NULL;
  size_t n_columns = (size_t)copy->origin.n_traces * copy->n_columns;
  memcpy(copy->states, spectrogram->states, n_columns);
  memcpy(copy->db, spectrogram->db, n_columns * copy->n_rows * sizeof(float));
  return g_steal_pointer(&copy);
}

TwSpectrogram *tw_spectrogram_ref(TwSpectrogram *spectrogram) {
  return g_atomic_rc_box_acquire(spectrogram);
}

static void spectrogram_clear(gpointer data) {
  TwSpectrogram *spectrogram = data;
  tw_origin_clear(&spectrogram->origin);
  g_free(spectrogram->row_edges);
  g_free(spectrogram->db);
  g_free(spectrogram->states);
}

void tw_spectrogram_unref(TwSpectrogram *spectrogram) {
  g_atomic_rc_box_release_full(spectrogram, spectrogram_clear);
}

static float find_power(const TwCells *cells, const TwRow *row, int index) {
  if (!cells->weights)
    return row->powers[index];
  float highest = 0;
  for (size_t bin = cells->edges[index], end = cells->edges[index + 1]; bin < end; bin++)
    highest = MAX(highest, row->powers[bin] * cells->weights[bin]);
  return highest;
}

/* Reassignment leaves many cells empty, and those need no logarithm. */
static float find_level(float power, float gain_db) {
  float level = power > 0 ? gain_db + (float)(10 / G_LN10) * logf(power) : -INFINITY;
  return MAX(level, (float)TW_SILENCE_DB);
}

static void merge_row(const Filling *filling, const TwRow *row, int column,
                      TwColumnState new_state) {
  TwSpectrogram *spectrogram = filling->spectrogram;
  guint8 *state = &spectrogram->states[row->trace * spectrogram->n_columns + column];
  float *db = tw_spectrogram_get_column(spectrogram, row->trace, column);
  if (row->levels && *state != new_state) {
    memcpy(db, row->levels, spectrogram->n_rows * sizeof *db);
    *state = new_state;
    return;
  }
  float gain_db = filling->cells.gain_db + (float)(10 * log10(row->gain));
  for (int i = 0; i < spectrogram->n_rows; i++) {
    float level =
        row->levels ? row->levels[i] : find_level(find_power(&filling->cells, row, i), gain_db);
    db[i] = *state == new_state ? MAX(db[i], level) : level;
  }
  *state = new_state;
}

static void take_exact_row(const TwRow *row, gpointer filling) {
  merge_row(filling, row, (int)row->group, TW_COLUMN_EXACT);
}

/* One frame stands in for every column that begins among the frames it was picked from. */
static void take_draft_row(const TwRow *row, gpointer data) {
  const Filling *draft = data;
  TwSpectrogram *spectrogram = draft->spectrogram;
  gint64 count = spectrogram->grid.count, next_frame = (row->group + 1) * draft->stride;
  gboolean is_last = next_frame + draft->stride / 2 >= count;
  int first = (int)(row->group * draft->stride * spectrogram->n_columns / count);
  int end = is_last ? spectrogram->n_columns : (int)(next_frame * spectrogram->n_columns / count);
  merge_row(draft, row, first, TW_COLUMN_DRAFT);
  for (int column = first + 1; column < end; column++) {
    memcpy(tw_spectrogram_get_column(spectrogram, row->trace, column),
           tw_spectrogram_get_column(spectrogram, row->trace, first),
           spectrogram->n_rows * sizeof(float));
    spectrogram->states[row->trace * spectrogram->n_columns + column] = TW_COLUMN_DRAFT;
  }
}

static TwPowerScan describe_scan(const TwSpectrogram *spectrogram, TwSource *source,
                                 const TwByproducts *byproducts, Filling *filling) {
  const TwSettings *of_spectrum = byproducts->spectrum_settings;
  gboolean needs_sums = of_spectrum && of_spectrum->average == TW_AVERAGE_MEAN;
  TwPowerScan scan = {
      .source = source,
      .grid = spectrogram->grid,
      .reduction = needs_sums ? TW_REDUCTION_POWER_BOTH : TW_REDUCTION_POWER_MAX,
      .n_groups = spectrogram->n_columns,
      .reaches_end = TRUE,
      .on_row = take_exact_row,
      .data = filling,
      .cells = &filling->cells,
      .waveform = byproducts->waveform,
  };
  if (filling->stride > 1) {
    scan.grid = tw_scan_thin_grid(scan.grid, filling->stride);
    scan.n_groups = scan.grid.count;
    scan.reaches_end = FALSE;
    scan.on_row = take_draft_row;
    scan.cells = NULL;
  }
  return scan;
}

static gint64 find_draft_stride(const TwSpectrogram *spectrogram, TwSource *source,
                                const TwByproducts *byproducts) {
  const TwOrigin *origin = &spectrogram->origin;
  Filling filling = {.stride = 1};
  TwPowerScan scan = describe_scan(spectrogram, source, byproducts, &filling);
  return origin->settings.method == TW_METHOD_REASSIGNED
             ? tw_scan_get_draft_stride(origin, scan.grid)
             : tw_power_scan_get_draft_stride(&scan, origin);
}

static gboolean scan_plainly(const TwPowerScan *scan, Filling *filling, TwByproducts *byproducts,
                             const TwMonitor *monitor, GError **error) {
  TwSpectrogram *spectrogram = filling->spectrogram;
  TwOrigin *origin = &spectrogram->origin;
  const TwScaling *scaling = &origin->settings.scaling;
  size_t n_bins = tw_bin_count(origin->settings.size);
  g_autofree float *weights = tw_new(float, n_bins, error);
  g_autofree guint32 *edges = weights ? tw_new(guint32, spectrogram->n_rows + 1, error) : NULL;
  if (!edges)
    return FALSE;
  for (int row = 0; row <= spectrogram->n_rows; row++)
    edges[row] = (guint32)lround(spectrogram->row_edges[row] + 0.5);
  double gain = G_MINDOUBLE; /* the highest, of which the weights are shares */
  for (size_t bin = 0; bin < n_bins; bin++)
    gain = fmax(gain, tw_origin_get_gain(origin, scaling, bin));
  for (size_t bin = 0; bin < n_bins; bin++)
    weights[bin] = (float)(tw_origin_get_gain(origin, scaling, bin) / gain);
  filling->cells = (TwCells){.n_cells = spectrogram->n_rows,
                             .edges = edges,
                             .weights = weights,
                             .gain_db = (float)(10 * log10(gain)),
                             .floor_db = TW_SILENCE_DB};
  if (!byproducts->spectrum_settings)
    return tw_power_scan_run(scan, origin, monitor, error);
  byproducts->spectrum =
      tw_spectrum_compute_within(scan, origin, byproducts->spectrum_settings, monitor, error);
  return byproducts->spectrum != NULL;
}

/* Separate lanes let the compiler vectorise what it may not reorder. */
static float find_peak(const float *levels, size_t count) {
  float peaks[LANES], peak = TW_SILENCE_DB;
  for (int lane = 0; lane < LANES; lane++)
    peaks[lane] = peak;
  size_t i = 0;
  for (; i + LANES <= count; i += LANES)
#pragma GCC unroll 1
    for (int lane = 0; lane < LANES; lane++)
      peaks[lane] = MAX(levels[i + lane], peaks[lane]);
  for (; i < count; i++)
    peak = MAX(levels[i], peak);
  for (int lane = 0; lane < LANES; lane++)
    peak = MAX(peaks[lane], peak);
  return peak;
}

/* From a sample of the cells; the peak is of them all. */
void tw_spectrogram_find_floor_and_peak(TwSpectrogram *spectrogram) {
  size_t n_cells =
      (size_t)spectrogram->origin.n_traces * spectrogram->n_columns * spectrogram->n_rows;
  float peak = find_peak(spectrogram->db, n_cells);

  size_t counts[DEEPEST_FLOOR_DB] = {0}, total = 0; /* by whole decibels under the peak */
  size_t step = n_cells / FLOOR_SAMPLES + 1;
  /* The remainder varies the step, which could otherwise keep to a few rows. */
  for (size_t i = 0; i < n_cells; i += step + i % 3)
    if (spectrogram->db[i] > TW_SILENCE_DB && peak - spectrogram->db[i] < DEEPEST_FLOOR_DB) {
      counts[(int)(peak - spectrogram->db[i])]++;
      total++;
    }
  int depth = DEEPEST_FLOOR_DB;
  for (size_t below = 0; below < FLOOR_SHARE * total;)
    below += counts[--depth];
  /* With no background in reach, such as round a pure tone, all of that depth is shown. */
  if (total * step < n_cells / 16)
    depth = DEEPEST_FLOOR_DB;
  spectrogram->peak_db = peak > TW_SILENCE_DB ? peak : NAN;
  spectrogram->floor_db = spectrogram->peak_db - depth;
}

static gboolean fill(TwSpectrogram *spectrogram, TwSource *source, gint64 stride,
                     TwByproducts *byproducts, const TwMonitor *monitor, GError **error) {
  TwOrigin *origin = &spectrogram->origin;
  Filling filling = {.spectrogram = spectrogram, .stride = stride};
  TwPowerScan scan = describe_scan(spectrogram, source, byproducts, &filling);
  if (!(origin->settings.method == TW_METHOD_REASSIGNED
            ? tw_reassignment_run(&scan, spectrogram->row_edges, spectrogram->n_rows, origin,
                                  monitor, error)
            : scan_plainly(&scan, &filling, byproducts, monitor, error)))
    return FALSE;
  origin->is_draft = stride > 1;
  tw_spectrogram_find_floor_and_peak(spectrogram);
  return TRUE;
}

gboolean tw_spectrogram_fill_draft(TwSpectrogram *spectrogram, TwSource *source,
                                   const TwMonitor *monitor, GError **error) {
  TwByproducts none = {0};
  return fill(spectrogram, source, find_draft_stride(spectrogram, source, &none), &none, monitor,
              error);
}

gboolean tw_spectrogram_fill(TwSpectrogram *spectrogram, TwSource *source, const TwMonitor *monitor,
                             GError **error) {
  return fill(spectrogram, source, 1, &(TwByproducts){0}, monitor, error);
}

gboolean tw_spectrogram_fill_with(TwSpectrogram *spectrogram, TwSource *source,
                                  TwByproducts *byproducts, const TwMonitor *monitor,
                                  GError **error) {
  return fill(spectrogram, source, 1, byproducts, monitor, error);
}

gboolean tw_spectrogram_is_quick(const TwSpectrogram *spectrogram, TwSource *source,
                                 const TwByproducts *byproducts) {
  return find_draft_stride(spectrogram, source, byproducts) == 1;
}

double tw_spectrogram_get_column_edge(const TwSpectrogram *spectrogram, int column) {
  const TwOrigin *origin = &spectrogram->origin;
  TwFrameGrid grid = spectrogram->grid;
  gint64 first_frame = tw_divide_up(column * grid.count, spectrogram->n_columns);
  double offset = (first_frame - 0.5) * grid.hop + origin->window_length / 2.0;
  if (column == 0 || column == spectrogram->n_columns)
    offset = column ? origin->span.count : 0;
  return (grid.start + offset) / origin->sample_rate;
}

double tw_spectrogram_get_row_edge(const TwSpectrogram *spectrogram, int row) {
  return spectrogram->row_edges[row] * tw_origin_get_bin_width(&spectrogram->origin);
}

TwSettings tw_spectrogram_fit_view(const TwSettings *settings, const TwSourceInfo *info,
                                   TwSpan span, int n_columns) {
  TwSettings fitted = *settings;
  fitted.is_whole = FALSE; /* one frame would show nothing of time */
  gint64 size = settings->size, hop = tw_settings_get_hop(settings);
  double flops =
      tw_settings_count_traces(settings, info) * tw_algorithm_flops(settings->algorithm, size);
  gint64 finest = MAX(1, (gint64)(span.count / MIN(n_columns, DETAIL_FLOPS / flops)));
  if (finest < hop) {
    fitted.overlap = MIN(100 * (size - finest + 0.5) / size, TW_MAX_OVERLAP);
    fitted.overlap = MAX(fitted.overlap, settings->overlap);
    hop = tw_settings_get_hop(&fitted);
  }

  /* Frames keep to one grid, so the picture does not shimmer as it scrolls. */
  gint64 start = CLAMP(span.start - size / 2, 0, MAX(info->frames - size, 0)) / hop * hop;
  gint64 end = MAX(span.start + span.count + size / 2 + hop, start + size);
  fitted.start = (double)start / info->sample_rate;
  fitted.duration = end < info->frames ? (double)(end - start) / info->sample_rate : 0;
  return fitted;
}
