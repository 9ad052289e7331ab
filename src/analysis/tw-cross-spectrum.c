#include "analysis/tw-cross-spectrum.h"

#include "analysis/tw-scan.h"
#include "base/tw-cmplx.h"
#include "base/tw-memory.h"
#include "base/tw-vectorise.h"

#include <math.h>

enum {
  MOST_CHUNK_POINTS = 1 << 21, /* frames × N; few enough frames for sums in float32 too */
  MOST_CHUNK_FRAMES = 512,
  MOST_HELD_SAMPLES = 1 << 19,
  MOST_HELD_CHUNKS = 16,
  CPU_BATCH_POINTS = 1 << 13, /* stays in the cache from windowing to summing */
};

typedef struct {
  const TwSignalPair *pair;
  const TwOrigin *origin;
  gint64 delay;
  const float *window;
  TwCrossBin *bins;
  const TwScan *scan;
} Job;

typedef struct {
  TwTraces *reference; /* unless the scan reads it */
  size_t batch;
  TwComplex *in, *out;
  float *sums; /* xx, yy, and xy's real and imaginary parts, one array after another */
} Scratch;

static void scratch_free(gpointer data) {
  Scratch *scratch = data;
  g_clear_pointer(&scratch->reference, tw_traces_free);
  g_free(scratch->in);
  g_free(scratch->out);
  g_free(scratch->sums);
  g_free(scratch);
}

static Scratch *get_scratch(const Job *job, const TwChunk *chunk, GError **error) {
  if (*chunk->scratch)
    return *chunk->scratch;
  size_t size = job->origin->settings.size;
  Scratch *scratch = *chunk->scratch = g_new0(Scratch, 1);
  scratch->batch =
      chunk->is_on_cpu ? CLAMP(CPU_BATCH_POINTS / size, 1, chunk->most_frames) : chunk->most_frames;
  scratch->in = tw_new0(TwComplex, scratch->batch * size, error);
  scratch->out = scratch->in ? tw_new(TwComplex, scratch->batch * size, error) : NULL;
  scratch->sums = scratch->out ? tw_new(float, 4 * tw_bin_count(size), error) : NULL;
  return scratch->sums ? scratch : NULL;
}

TW_WIDEST_VECTORS static void pack(const float *restrict window, size_t length,
                                   const float *restrict x, float x_gain, const float *restrict y,
                                   float y_gain, TwComplex *restrict points) {
  for (size_t n = 0; n < length; n++)
    points[n] = (TwComplex){window[n] * (x_gain * x[n]), window[n] * (y_gain * y[n])};
}

static inline void add_bin(TwBinPair bin, float *xx, float *yy, float *re, float *im) {
  TwComplex x = bin.reference, y = bin.measured;
  *xx += x.re * x.re + x.im * x.im;
  *yy += y.re * y.re + y.im * y.im;
  *re += x.re * y.re + x.im * y.im;
  *im += x.re * y.im - x.im * y.re;
}

/* The mirror images are first copied in rising order: the compiler does not vectorise a loop that
 * reads pairs of floats backwards. */
TW_WIDEST_VECTORS static void add_frame(const TwComplex *restrict points, size_t size,
                                        TwComplex *restrict mirrors, float *restrict xx,
                                        float *restrict yy, float *restrict re,
                                        float *restrict im) {
  size_t n_bins = tw_bin_count(size);
  mirrors[0] = points[0];
  for (size_t k = 1; k < n_bins; k++)
    memcpy(&mirrors[k], &points[size - k], sizeof *mirrors);
  for (size_t k = 0; k < n_bins; k++)
    add_bin(tw_bin_pair_separate(points[k], mirrors[k]), &xx[k], &yy[k], &re[k], &im[k]);
}

static void add_outer_frame(const Job *job, const TwChunk *chunk, const TwComplex *points,
                            double x_gain) {
  size_t size = job->origin->settings.size;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(chunk->lock);
  for (size_t k = 0; k < tw_bin_count(size); k++) {
    TwComplex x = tw_bin_pair_separate(points[k], points[(size - k) % size]).reference;
    job->bins[k].outer_xx += (x.re * x.re + x.im * x.im) / (x_gain * x_gain);
  }
}

static void merge_sums(const Job *job, const TwChunk *chunk, const float *sums, double x_scale,
                       double y_scale) {
  size_t n_bins = tw_bin_count(job->origin->settings.size);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(chunk->lock);
  for (size_t k = 0; k < n_bins; k++) {
    job->bins[k].xx += sums[k] * x_scale * x_scale;
    job->bins[k].yy += sums[n_bins + k] * y_scale * y_scale;
    job->bins[k].xy += CMPLX(sums[2 * n_bins + k], sums[3 * n_bins + k]) * (x_scale * y_scale);
  }
}

static const float *read_reference(const Job *job, const TwChunk *chunk, Scratch *scratch,
                                   TwSpan span, GError **error) {
  if (job->scan->partner)
    return tw_traces_get_partner(chunk->traces) + job->scan->after;
  const TwSignalPath *path = &job->pair->reference;
  size_t capacity = (chunk->most_frames - 1) * chunk->hop + job->origin->settings.size;
  if (!scratch->reference)
    scratch->reference = tw_traces_new(path->source, path->channel, capacity, error);
  return scratch->reference &&
                 tw_traces_advance(scratch->reference, span, chunk->run->cancellable, error)
             ? tw_traces_get_samples(scratch->reference, 0)
             : NULL;
}

static gboolean add_chunk(const TwChunk *chunk, gconstpointer data, GError **error) {
  const Job *job = data;
  size_t size = job->origin->settings.size, length = job->origin->window_length,
         n_bins = tw_bin_count(size);
  TwSpan span = {chunk->start - job->delay, (chunk->n_frames - 1) * chunk->hop + length};
  Scratch *scratch = get_scratch(job, chunk, error);
  const float *x = scratch ? read_reference(job, chunk, scratch, span, error) : NULL;
  if (!x)
    return FALSE;
  const float *y = tw_traces_get_samples(chunk->traces, 0) + job->scan->before;

  /* Both go in at the same level, so that the louder one's rounding does not drown the other. */
  double x_scale = sqrt(tw_sum_squares(x, span.count)),
         y_scale = sqrt(tw_sum_squares(y, span.count));
  float x_gain = (float)(1 / MAX(x_scale, 1e-30)), y_gain = (float)(1 / MAX(y_scale, 1e-30));
  float *sums = memset(scratch->sums, 0, 4 * n_bins * sizeof *sums);
  for (size_t first = 0; first < chunk->n_frames; first += scratch->batch) {
    size_t count = MIN(scratch->batch, chunk->n_frames - first);
    for (size_t i = 0; i < count; i++) {
      size_t offset = (first + i) * chunk->hop;
      pack(job->window, length, x + offset, x_gain, y + offset, y_gain, scratch->in + i * size);
      memset(scratch->in + i * size + length, 0, (size - length) * sizeof *scratch->in);
    }
    if (!tw_engine_transform(chunk->engine, scratch->in, scratch->out, count, chunk->run, error))
      return FALSE;
    for (size_t i = 0; i < count; i++) {
      const TwComplex *points = scratch->out + i * size;
      add_frame(points, size, scratch->in, sums, sums + n_bins, sums + 2 * n_bins,
                sums + 3 * n_bins);
      gint64 frame = chunk->first_frame + (gint64)(first + i);
      if (frame == 0 || frame == job->origin->n_frames - 1)
        add_outer_frame(job, chunk, points, x_gain);
    }
  }
  merge_sums(job, chunk, sums, x_scale, y_scale);
  return TRUE;
}

/* The samples of the delay are held, and moved along for every chunk. Of a very long one, reading
 * them twice costs less. */
static gboolean can_share_reads(const TwScan *scan, const TwSignalPair *pair, gint64 delay) {
  return pair->reference.source == pair->measured.source && pair->reference.channel > 0 &&
         ABS(delay) <=
             MIN(MOST_HELD_SAMPLES, MOST_HELD_CHUNKS * scan->most_frames * scan->grid.hop);
}

TwCrossBin *tw_cross_spectrum_compute(const TwSignalPair *pair, TwOrigin *origin, gint64 delay,
                                      const TwMonitor *monitor, GError **error) {
  size_t size = origin->settings.size;
  g_autofree TwCrossBin *bins = tw_new0(TwCrossBin, tw_bin_count(size), error);
  g_autofree float *window = bins ? tw_new(float, origin->window_length, error) : NULL;
  if (!window)
    return NULL;
  TwWindow shape = tw_origin_get_window(origin);
  tw_window_fill(&shape, origin->window_length, window);

  const TwSourceInfo *info = tw_source_get_info(pair->reference.source);
  Job job = {.pair = pair, .origin = origin, .delay = delay, .window = window, .bins = bins};
  TwScan scan = {
      .source = pair->measured.source,
      .grid = tw_scan_get_grid(origin),
      .input = TW_INPUT_COMPLEX,
      .most_frames = CLAMP(MOST_CHUNK_POINTS / size, 1, MOST_CHUNK_FRAMES),
      .is_sequential = !info->seeks_quickly,
      .on_chunk = add_chunk,
      .data = &job,
      .free_scratch = scratch_free,
  };
  if (can_share_reads(&scan, pair, delay)) {
    scan.partner = pair->reference.channel;
    scan.before = MAX(delay, 0);
    scan.after = MAX(-delay, 0);
  }
  job.scan = &scan;
  origin->n_frames = scan.grid.count;
  return tw_scan_run(&scan, origin, monitor, error) ? g_steal_pointer(&bins) : NULL;
}
