#include "analysis/tw-reassignment.h"

#include "analysis/tw-reassigned-frame.h"
#include "base/tw-memory.h"

#include <math.h>

enum {
  CPU_BATCH_POINTS = 1 << 13, /* stays in the cache from windowing to placing */
  DEVICE_BATCH_POINTS = 1 << 21,
  CELLS_AT_ONCE = 8,
  CHUNK_CELLS = 1 << 18,
  MOST_CELLS_PER_WORKER = 1 << 22, /* beyond this, only one thread works */
};

typedef struct {
  const TwPowerScan *scan;
  const TwOrigin *origin;
  const TwReassigner *reassigner;
  const double *row_edges;
  int n_rows, n_bins;
  double gain;
  int *rows;          /* of each bin; n_rows, a spare one, if it is out of view or has fine rows */
  float *log_weights; /* of weighting and microphone at each bin; NULL if they are flat */
  int first_fine, end_fine; /* the bins that are spread over more than one row */
} Job;

typedef struct {
  size_t n_pairs; /* in a batch */
  TwComplex *in, *out;
  TwPlaces places;
  float *cells;    /* the columns that a chunk reaches, each with its spare row */
  size_t *offsets; /* into `cells`, for each frame from `reach` before the chunk's first */
} Scratch;

static void scratch_free(gpointer data) {
  Scratch *scratch = data;
  tw_places_clear(&scratch->places);
  g_free(scratch->in);
  g_free(scratch->out);
  g_free(scratch->cells);
  g_free(scratch->offsets);
  g_free(scratch);
}

static gint64 get_column(const TwPowerScan *scan, gint64 frame) {
  return CLAMP(frame, 0, scan->grid.count - 1) * scan->n_groups / scan->grid.count;
}

/* Of a chunk of that many frames. */
static size_t count_cells(const Job *job, gint64 n_frames) {
  const TwPowerScan *scan = job->scan;
  gint64 n_columns =
      (n_frames + 2 * (gint64)job->reassigner->reach) * scan->n_groups / scan->grid.count + 2;
  return MIN(n_columns, scan->n_groups) * (job->n_rows + 1);
}

static Scratch *get_scratch(const Job *job, const TwChunk *chunk, GError **error) {
  if (*chunk->scratch)
    return *chunk->scratch;
  size_t size = job->reassigner->size, pair_points = TW_TRANSFORMS_PER_PAIR * size;
  Scratch *scratch = *chunk->scratch = g_new0(Scratch, 1);
  scratch->n_pairs =
      CLAMP((chunk->is_on_cpu ? CPU_BATCH_POINTS : DEVICE_BATCH_POINTS) / pair_points, 1,
            tw_divide_up(chunk->most_frames, 2));
  scratch->in = tw_new(TwComplex, scratch->n_pairs * pair_points, error);
  scratch->out = scratch->in ? tw_new(TwComplex, scratch->n_pairs * pair_points, error) : NULL;
  scratch->cells =
      scratch->out ? tw_new(float, count_cells(job, (gint64)chunk->most_frames), error) : NULL;
  scratch->offsets =
      scratch->cells
          ? tw_new(size_t, chunk->most_frames + 2 * (size_t)job->reassigner->reach, error)
          : NULL;
  return scratch->offsets && tw_places_init(&scratch->places, size, error) ? scratch : NULL;
}

/* At the frequency where the power lands: a weighting may fall by decibels within a bin. */
static void apply_weights(const Job *job, TwPlaces *places) {
  for (int k = 0; k < job->n_bins; k++) {
    float bin = fminf(fmaxf((float)k + places->shift[k], 0), (float)job->n_bins - 1);
    const float *weights = job->log_weights + (int)bin;
    places->power[k] *= expf(weights[0] + (bin - floorf(bin)) * (weights[1] - weights[0]));
  }
}

/* −1 below the first row, and n_rows above the last. */
static int find_row(const Job *job, double bin) {
  const double *edge = job->row_edges;
  for (int count = job->n_rows + 1; count > 1; count -= count / 2)
    edge += edge[count / 2] <= bin ? count / 2 : 0;
  return bin < *edge ? -1 : (int)(edge - job->row_edges);
}

/* Where rows are finer than bins, a bin covers its width, so that a click is a line and not dots.
 */
static void paint_fine_rows(const Job *job, const Scratch *scratch, const size_t *offsets) {
  const TwPlaces *places = &scratch->places;
  for (int k = 0; k < job->n_bins; k++) {
    if (places->bin[k] < job->first_fine || places->bin[k] >= job->end_fine ||
        places->power[k] == 0)
      continue;
    double centre = k + (double)places->shift[k], half = places->width[k] / 2;
    float power = places->power[k];
    float *cells = scratch->cells + offsets[places->frame[k]];
    int row = find_row(job, centre - half);
    for (row = MAX(row, 0); row < job->n_rows && job->row_edges[row] <= centre + half; row++)
      cells[row] = MAX(cells[row], power);
  }
}

/* Several cells are looked up before any is written. A processor that does not guess would hold
 * each look-up back until it knows where the write before it goes. */
static void paint_rows(const Job *job, const TwPlaces *places, const size_t *offsets,
                       float *cells) {
  const int *rows = job->rows, *bins = places->bin, *frames = places->frame;
  const float *powers = places->power;
  int k = 0;
  for (; k + CELLS_AT_ONCE <= job->n_bins; k += CELLS_AT_ONCE) {
    float *found[CELLS_AT_ONCE];
    for (int i = 0; i < CELLS_AT_ONCE; i++)
      found[i] = cells + offsets[frames[k + i]] + rows[bins[k + i]];
    for (int i = 0; i < CELLS_AT_ONCE; i++)
      *found[i] = MAX(*found[i], powers[k + i]);
  }
  for (; k < job->n_bins; k++) {
    float *cell = cells + offsets[frames[k]] + rows[bins[k]];
    *cell = MAX(*cell, powers[k]);
  }
}

static void paint_frame(const Job *job, Scratch *scratch, size_t frame) {
  if (job->log_weights)
    apply_weights(job, &scratch->places);
  paint_rows(job, &scratch->places, scratch->offsets + frame, scratch->cells);
  if (job->end_fine > job->first_fine)
    paint_fine_rows(job, scratch, scratch->offsets + frame);
}

static gboolean paint_frames(const Job *job, const TwChunk *chunk, Scratch *scratch,
                             const float *samples, float gain, GError **error) {
  size_t pair_points = TW_TRANSFORMS_PER_PAIR * job->reassigner->size;
  float lateness =
      (float)(chunk->start - job->scan->grid.start - chunk->first_frame * job->scan->grid.hop);
  for (size_t first = 0; first < chunk->n_frames; first += 2 * scratch->n_pairs) {
    size_t count = MIN(2 * scratch->n_pairs, chunk->n_frames - first);
    for (size_t i = 0; i < count; i += 2)
      tw_reassigner_pack(job->reassigner, samples + (first + i) * chunk->hop,
                         samples + (first + MIN(i + 1, count - 1)) * chunk->hop, gain,
                         scratch->in + i / 2 * pair_points);
    if (!tw_engine_transform(chunk->engine, scratch->in, scratch->out,
                             TW_TRANSFORMS_PER_PAIR * tw_divide_up(count, 2), chunk->run, error))
      return FALSE;
    for (size_t i = 0; i < count; i++) {
      tw_reassigner_place(job->reassigner, scratch->out + i / 2 * pair_points, i % 2 == 1, lateness,
                          &scratch->places);
      paint_frame(job, scratch, first + i);
    }
  }
  return TRUE;
}

static gboolean reassign_chunk(const TwChunk *chunk, gconstpointer data, GError **error) {
  const Job *job = data;
  const TwPowerScan *scan = job->scan;
  Scratch *scratch = get_scratch(job, chunk, error);
  if (!scratch)
    return FALSE;
  gint64 first = chunk->first_frame - job->reassigner->reach,
         count = (gint64)chunk->n_frames + 2 * (gint64)job->reassigner->reach;
  gint64 first_column = get_column(scan, first),
         end_column = get_column(scan, first + count - 1) + 1;
  size_t pitch = job->n_rows + 1;
  for (gint64 i = 0; i < count; i++)
    scratch->offsets[i] = (get_column(scan, first + i) - first_column) * pitch;

  for (TwRow row = {0}; row.trace < job->origin->n_traces; row.trace++) {
    /* Float files may be so loud or faint that their power does not fit a float. */
    const float *samples = tw_traces_get_samples(chunk->traces, row.trace);
    double norm =
        sqrt(tw_sum_squares(samples, (chunk->n_frames - 1) * chunk->hop + job->reassigner->length));
    float gain = (float)(1 / CLAMP(norm, 1e-30, 1e37));
    memset(scratch->cells, 0, (end_column - first_column) * pitch * sizeof(float));
    if (!paint_frames(job, chunk, scratch, samples, gain, error))
      return FALSE;
    row.gain = job->gain / ((double)gain * gain);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(chunk->lock);
    for (row.group = first_column; row.group < end_column; row.group++) {
      row.powers = scratch->cells + (row.group - first_column) * pitch;
      scan->on_row(&row, scan->data);
    }
  }
  return TRUE;
}

static void aim_bins(Job *job) {
  const double *edges = job->row_edges;
  int n_fine = 0;
  while (n_fine < job->n_rows && edges[n_fine + 1] - edges[n_fine] < 1)
    n_fine++;
  job->first_fine = n_fine ? (int)floor(edges[0]) : 0;
  job->end_fine = n_fine ? (int)ceil(edges[n_fine]) + 1 : 0;

  for (int bin = 0, row = 0; bin < job->n_bins; bin++) {
    while (row < job->n_rows && edges[row + 1] <= bin)
      row++;
    job->rows[bin] = bin < edges[0] || bin < job->end_fine ? job->n_rows : row;
  }
}

static float *new_log_weights(const TwOrigin *origin, int n_bins, GError **error) {
  TwScaling scaling = origin->settings.scaling;
  scaling.calibration_db = 0;
  float *weights = tw_new(float, n_bins + 1, error);
  for (int bin = 0; weights && bin <= n_bins; bin++)
    weights[bin] = (float)log(
        MAX(tw_scaling_get_gain(&scaling, bin * tw_origin_get_bin_width(origin)), 1e-30));
  return weights;
}

gboolean tw_reassignment_run(const TwPowerScan *scan, const double *row_edges, int n_rows,
                             TwOrigin *origin, const TwMonitor *monitor, GError **error) {
  const TwScaling *scaling = &origin->settings.scaling;
  gboolean is_flat = scaling->weighting == TW_WEIGHTING_Z && !scaling->microphone;
  int n_bins = (int)tw_bin_count(origin->settings.size);
  g_autoptr(TwReassigner) reassigner = tw_reassigner_new(origin, scan->grid.hop, error);
  g_autofree int *rows = reassigner ? tw_new(int, n_bins, error) : NULL;
  g_autofree float *log_weights = rows && !is_flat ? new_log_weights(origin, n_bins, error) : NULL;
  if (!rows || (!is_flat && !log_weights))
    return FALSE;

  Job job = {
      .scan = scan,
      .origin = origin,
      .reassigner = reassigner,
      .row_edges = row_edges,
      .n_rows = n_rows,
      .n_bins = n_bins,
      .gain = tw_scale_get_gain(scaling->scale, origin->sums, origin->sample_rate, TRUE) *
              exp10(scaling->calibration_db / 10),
      .rows = rows,
      .log_weights = log_weights,
  };
  aim_bins(&job);
  /* A chunk's own columns should outnumber those that it shares with its neighbours. */
  gint64 most_frames = MAX(MAX(1, CHUNK_CELLS / n_rows) * (scan->grid.count / scan->n_groups),
                           2 * (gint64)reassigner->reach);
  TwScan chunks = {
      .source = scan->source,
      .grid = scan->grid,
      .input = TW_INPUT_COMPLEX,
      .most_frames = most_frames,
      .reaches_end = scan->reaches_end,
      .is_sequential = count_cells(&job, most_frames) > MOST_CELLS_PER_WORKER,
      .on_chunk = reassign_chunk,
      .data = &job,
      .free_scratch = scratch_free,
  };
  return tw_scan_run(&chunks, origin, monitor, error);
}
