#include "analysis/tw-delay.h"

#include "analysis/tw-traces.h"
#include "base/tw-cmplx.h"
#include "base/tw-memory.h"

#include <math.h>

/* A cross-correlation with its spectrum whitened, so that the peak is sharp whatever the stimulus.
 */

#define SPARE_SECONDS 0.05
#define FADE_SECONDS 0.01
/* Of a signal's mean power. Fainter bins are not raised to the rest. */
#define WHITENING_FLOOR 1e-6
#define CLEAR_PEAK 8.0   /* over the correlation's RMS */
#define FAR_PENALTY 0.05 /* so that of a periodic stimulus's many peaks the nearest wins */

enum {
  SEGMENTS_PER_ROUND = 4,
  MOST_ROUNDS = 8, /* each looks at other parts of a long recording, until the peak is clear */
};

typedef struct {
  double xx, yy;
  double complex xy;
} Bin;

typedef struct {
  const TwSignalPair *pair;
  TwSpan span;
  gint64 reach; /* the largest lag */
  size_t size;
  TwEngine *engine;
  TwRun run;
  TwTraces *reference, *measured;
  TwComplex *in, *out;
  Bin *bins;
} Search;

static void search_clear(Search *search) {
  g_clear_pointer(&search->engine, tw_engine_free);
  g_clear_pointer(&search->reference, tw_traces_free);
  g_clear_pointer(&search->measured, tw_traces_free);
  g_free(search->in);
  g_free(search->out);
  g_free(search->bins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static gboolean equip(Search *search, const TwSettings *settings, GError **error) {
  const TwSignalPair *pair = search->pair;
  TwEngineJob job = {
      .backend = settings->backend,
      .spec = {.size = search->size, .algorithm = TW_ALGORITHM_TUNED},
      .n_frames = SEGMENTS_PER_ROUND,
      .threads = settings->threads,
  };
  search->engine = tw_engine_new(&job, search->run.cancellable, error);
  search->reference = search->engine ? tw_traces_new(pair->reference.source,
                                                     pair->reference.channel, search->size, error)
                                     : NULL;
  search->measured = search->reference ? tw_traces_new(pair->measured.source,
                                                       pair->measured.channel, search->size, error)
                                       : NULL;
  search->in = search->measured ? tw_new(TwComplex, search->size, error) : NULL;
  search->out = search->in ? tw_new(TwComplex, search->size, error) : NULL;
  search->bins = search->out ? tw_new0(Bin, tw_bin_count(search->size), error) : NULL;
  return search->bins != NULL;
}

/* Reads the part of `wanted` that exists to its place among `size` zeros from `origin` on. It loses
 * its mean and is faded at both ends, or the two signals' common edges would correlate at lag 0.
 * `scale` is what it was divided by. */
static gboolean read_faded(const Search *search, TwTraces *traces, const TwSourceInfo *info,
                           TwSpan wanted, gint64 origin, double *scale, GError **error) {
  gint64 start = CLAMP(wanted.start, 0, info->frames);
  gint64 count = CLAMP(wanted.start + wanted.count, start, info->frames) - start;
  float *samples = memset(tw_traces_get_samples(traces, 0), 0, search->size * sizeof *samples);
  *scale = 0;
  if (count == 0)
    return TRUE;
  if (!tw_traces_read(traces, (TwSpan){start, count}, start - origin, search->run.cancellable,
                      error))
    return FALSE;
  samples += start - origin;
  double sum = 0;
  for (gint64 n = 0; n < count; n++)
    sum += samples[n];
  *scale = sqrt(tw_sum_squares(samples, count));
  double mean = sum / count, gain = *scale > 0 ? 1 / *scale : 0;
  for (gint64 n = 0; n < count; n++)
    samples[n] = (float)((samples[n] - mean) * gain);
  gint64 fade = MIN((gint64)(FADE_SECONDS * info->sample_rate), count / 4);
  for (gint64 n = 0; n < fade; n++) {
    float factor = (float)pow(sin(G_PI / 2 * (n + 0.5) / fade), 2);
    samples[n] *= factor;
    samples[count - 1 - n] *= factor;
  }
  return TRUE;
}

static gboolean add_segment(Search *search, TwSpan segment, GError **error) {
  const TwSignalPair *pair = search->pair;
  TwSpan around = {segment.start - search->reach, segment.count + 2 * search->reach};
  double x_scale = 0, y_scale = 0;
  if (!read_faded(search, search->reference, tw_source_get_info(pair->reference.source), around,
                  around.start, &x_scale, error) ||
      !read_faded(search, search->measured, tw_source_get_info(pair->measured.source), segment,
                  around.start, &y_scale, error))
    return FALSE;
  const float *xs = tw_traces_get_samples(search->reference, 0),
              *ys = tw_traces_get_samples(search->measured, 0);
  for (size_t n = 0; n < search->size; n++)
    search->in[n] = (TwComplex){xs[n], ys[n]};
  if (!tw_engine_transform(search->engine, search->in, search->out, 1, &search->run, error))
    return FALSE;
  for (size_t k = 1; k < search->size / 2; k++) {
    TwBinPair bin = tw_bin_pair_separate(search->out[k], search->out[search->size - k]);
    double x_re = bin.reference.re * x_scale, x_im = bin.reference.im * x_scale;
    double y_re = bin.measured.re * y_scale, y_im = bin.measured.im * y_scale;
    search->bins[k].xx += x_re * x_re + x_im * x_im;
    search->bins[k].yy += y_re * y_re + y_im * y_im;
    search->bins[k].xy += CMPLX(x_re * y_re + x_im * y_im, x_re * y_im - x_im * y_re);
  }
  return TRUE;
}

/* Leaves the correlation in the real parts of `out`. The forward transform of the conjugate serves
 * as the inverse. */
static gboolean correlate(Search *search, GError **error) {
  size_t n_bins = search->size / 2;
  double x_floor = 0, y_floor = 0;
  for (size_t k = 0; k < n_bins; k++) {
    x_floor += search->bins[k].xx * WHITENING_FLOOR / n_bins;
    y_floor += search->bins[k].yy * WHITENING_FLOOR / n_bins;
  }
  memset(search->in, 0, search->size * sizeof *search->in);
  for (size_t k = 0; k < n_bins && x_floor > 0 && y_floor > 0; k++) {
    const Bin *bin = &search->bins[k];
    double weight = 1 / sqrt((bin->xx + x_floor) * (bin->yy + y_floor));
    search->in[k] =
        (TwComplex){(float)(creal(bin->xy) * weight), (float)(-cimag(bin->xy) * weight)};
  }
  return tw_engine_transform(search->engine, search->in, search->out, 1, &search->run, error);
}

static double find_peak(const Search *search) {
  double energy = 0, highest = 0;
  gint64 best = 0;
  for (gint64 lag = -search->reach; lag <= search->reach; lag++) {
    double value = search->out[lag < 0 ? lag + (gint64)search->size : lag].re;
    double height = fabs(value) * (1 - FAR_PENALTY * ABS(lag) / search->reach);
    energy += value * value;
    if (height > highest) {
      highest = height;
      best = lag;
    }
  }
  return highest > CLEAR_PEAK * sqrt(energy / (2 * search->reach + 1)) ? (double)best : NAN;
}

gboolean tw_delay_find(const TwSignalPair *pair, const TwSettings *settings, double *delay,
                       GCancellable *cancellable, GError **error) {
  const TwSourceInfo *info = tw_source_get_info(pair->measured.source);
  g_auto(Search) search = {
      .pair = pair,
      .span = tw_settings_get_span(settings, info),
      .reach =
          (gint64)ceil(MIN((TW_MAX_DELAY_SECONDS + SPARE_SECONDS) * info->sample_rate,
                           MAX(info->frames, tw_source_get_info(pair->reference.source)->frames))),
      .size = 2,
      .run = {.cancellable = cancellable, .threads = settings->threads},
  };
  search.reach = MIN(search.reach, (gint64)TW_MAX_SIZE / 4);
  while ((gint64)search.size < 2 * search.reach + MIN(search.span.count, search.reach))
    search.size *= 2;
  if (!equip(&search, settings, error))
    return FALSE;

  gint64 length = MIN(search.span.count, (gint64)search.size - 2 * search.reach);
  gint64 n_segments =
      MIN((gint64)tw_divide_up(search.span.count, length), SEGMENTS_PER_ROUND * MOST_ROUNDS);
  gint64 n_rounds = (gint64)tw_divide_up(n_segments, SEGMENTS_PER_ROUND);
  *delay = NAN;
  for (gint64 round = 0; round < n_rounds && isnan(*delay); round++) {
    for (gint64 i = round; i < n_segments; i += n_rounds) {
      gint64 offset = (search.span.count - length) * i / MAX(n_segments - 1, 1);
      if (!add_segment(&search, (TwSpan){search.span.start + offset, length}, error))
        return FALSE;
    }
    if (!correlate(&search, error))
      return FALSE;
    *delay = find_peak(&search);
  }
  return TRUE;
}
