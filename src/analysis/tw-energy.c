#include "analysis/tw-energy.h"

#include "analysis/tw-end-frame.h"
#include "analysis/tw-traces.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"

#include <math.h>

enum {
  SMALLEST_SIZE = 64,
  MOST_POINTS = 1 << 23, /* traces × N */
  MOST_LINES = 24,
  LINE_TERMS = 3,
};

/* The squares of these windows add up to a constant at these overlaps, Kaiser's within 0.1%. */
#define HANN_OVERLAP 75.0
#define KAISER_OVERLAP 87.5

#define STEADY_DB 1.0     /* between a line's level inside the selection and in an end frame */
#define STEADY_CUT_DB 3.0 /* and at the very end */

typedef struct {
  TwEnergy *energy;
  const TwEndFrame *frame;
  const TwTraces *traces;
  TwEngine *engine;
  int most_terms;
  GCancellable *cancellable;
  GError *_Atomic error;
} Job;

TwSettings tw_energy_choose_settings(const TwSettings *settings, const TwSourceInfo *info,
                                     TwWindow window, double bin_width) {
  double wanted =
      MIN(info->sample_rate / bin_width, 2.0 * tw_settings_get_span(settings, info).count);
  size_t size = SMALLEST_SIZE;
  while (size < wanted && 2 * size * tw_settings_count_traces(settings, info) <= MOST_POINTS)
    size *= 2;
  TwSettings chosen = tw_settings_with_own_size(settings, size);
  chosen.window = window;
  chosen.overlap = window.kind == TW_WINDOW_KAISER ? KAISER_OVERLAP : HANN_OVERLAP;
  chosen.average = TW_AVERAGE_MEAN;
  return chosen;
}

static gboolean take_inner_frames(TwEnergy *energy, int trace, GError **error) {
  TwBins bins = tw_bins_of(energy->spectrum, trace);
  double share = tw_end_frames_get_inner_share(&energy->spectrum->origin);
  TwTraceEnergy *own = &energy->traces[trace];
  own->powers = tw_new0(double, energy->spectrum->n_bins, error);
  if (!own->powers)
    return FALSE;
  for (size_t bin = tw_bins_get_lobe(&bins, 0).end; bin < energy->spectrum->n_bins; bin++)
    own->powers[bin] = share * tw_bins_get(&bins, bin);
  for (guint i = 0; i < own->lines->len; i++) {
    TwLine *line = &g_array_index(own->lines, TwLine, i);
    TwBinRange lobe = tw_bins_get_lobe(&bins, line->frequency);
    for (size_t bin = lobe.first; bin < lobe.end; bin++)
      own->powers[bin] = share * line->floor;
    line->mean_power = share * line->power;
    line->is_steady = TRUE;
  }
  return TRUE;
}

/* Within `db`, and what the noise under the line could add to a fit. */
static gboolean agrees(const TwLine *line, double power, double db, double noise) {
  double slack = sqrt(line->power) * (exp10(db / 20) - 1) + sqrt(noise);
  return power > 0 && fabs(sqrt(power) - sqrt(line->power)) <= slack;
}

static void take_lines(const Job *job, const TwTraceEnergy *own, double drift,
                       const TwEndLine *taken) {
  const TwOrigin *origin = &job->energy->spectrum->origin;
  GArray *lines = own->lines;
  double weight = job->frame->total_weight;
  for (guint i = 0; i < lines->len; i++) {
    TwLine *line = &g_array_index(lines, TwLine, i);
    double noise = 3 * job->most_terms * line->floor * origin->settings.size / weight;
    /* The fit took the noise under the line with it, which goes back into the bins. */
    double power = 2 * taken[i].energy / origin->span.count;
    double absorbed = MIN(power, line->floor * origin->settings.size * taken[i].noise_share /
                                     (2 * origin->span.count));
    line->mean_power += power - absorbed;
    own->powers[MIN((size_t)lround(line->frequency / tw_origin_get_bin_width(origin)),
                    origin->settings.size / 2)] += absorbed;
    line->is_steady &=
        agrees(line, 2 * taken[i].energy / weight, STEADY_DB, noise) &&
        agrees(line, taken[i].first_power, STEADY_CUT_DB, 3 * job->most_terms * noise);
  }
  own->powers[lround(drift / tw_origin_get_bin_width(origin))] +=
      2 * taken[lines->len].energy / origin->span.count;
}

/* Scaled to a peak of 1 on its way through float32, where it could overflow or vanish. */
static gboolean take_rest(const Job *job, const double *rest, double *powers, GError **error) {
  const TwOrigin *origin = &job->energy->spectrum->origin;
  size_t size = origin->settings.size, n_bins = tw_bin_count(size), count = job->frame->span.count;
  double peak = 0;
  for (size_t n = 0; n < count; n++)
    peak = MAX(peak, fabs(rest[n]));
  if (peak == 0)
    return TRUE;
  g_autofree float *samples = tw_new0(float, size + n_bins, error);
  if (!samples)
    return FALSE;
  for (size_t n = 0; n < count; n++)
    samples[n] = (float)(rest[n] / peak * sqrt(MAX(job->frame->weights[n], 0)));
  float *row = samples + size;
  if (!tw_engine_power(job->engine, &(TwFrames){.samples = samples, .hop = size, .n_frames = 1},
                       row, &(TwRun){.cancellable = job->cancellable, .threads = 1}, error))
    return FALSE;
  double scale = 2 * peak * peak / size / origin->span.count;
  for (size_t bin = 0; bin < n_bins; bin++)
    powers[bin] += row[bin] * scale * (tw_origin_is_edge_bin(origin, bin) ? 1 : 2);
  return TRUE;
}

static void take_end_of_trace(const Job *job, size_t trace, GError **error) {
  TwTraceEnergy *own = &job->energy->traces[trace];
  size_t count = job->frame->span.count;
  g_autofree double *samples = tw_new(double, count, error);
  if (!samples)
    return;
  const float *read = tw_traces_get_samples(job->traces, (int)trace);
  for (size_t n = 0; n < count; n++)
    samples[n] = read[job->frame->end == TW_END_HEAD ? n : count - 1 - n];
  g_autofree TwEndLine *taken = g_new0(TwEndLine, own->lines->len + 1);
  TwBins bins = tw_bins_of(job->energy->spectrum, (int)trace);
  double drift = tw_end_frame_find_drift(job->frame, &bins, own->lines);
  if (tw_end_frame_extract(job->frame, samples, job->energy->spectrum->origin.sample_rate,
                           own->lines, drift, job->most_terms, taken, job->cancellable, error) &&
      take_rest(job, samples, own->powers, error))
    take_lines(job, own, drift, taken);
}

static void run_task(size_t trace, unsigned worker, gpointer data) {
  Job *job = data;
  GError *error = NULL;
  take_end_of_trace(job, trace, &error);
  tw_parallel_keep_error(&job->error, error);
}

static gboolean take_end(Job job, TwTraces *traces, TwEnd end, GError **error) {
  const TwOrigin *origin = &job.energy->spectrum->origin;
  TwEndFrame frame;
  job.frame = &frame;
  job.traces = traces;
  gboolean is_done = tw_end_frame_init(&frame, origin, end, error) &&
                     tw_traces_read(traces, frame.span, 0, job.cancellable, error);
  if (is_done)
    tw_parallel_for(origin->settings.threads, origin->n_traces, run_task, &job);
  if (job.error)
    g_propagate_error(error, job.error);
  tw_end_frame_clear(&frame);
  return is_done && !job.error;
}

TwEnergy *tw_energy_new(TwSource *source, TwSpectrum *spectrum, GArray **lines, int most_terms,
                        const TwMonitor *monitor, GError **error) {
  const TwOrigin *origin = &spectrum->origin;
  const TwSettings *settings = &origin->settings;
  g_autoptr(TwEnergy) energy =
      g_malloc0(sizeof(TwEnergy) + origin->n_traces * sizeof(TwTraceEnergy));
  energy->spectrum = tw_spectrum_ref(spectrum);
  for (int trace = 0; trace < origin->n_traces; trace++) {
    energy->traces[trace].lines = g_array_ref(lines[trace]);
    if (!take_inner_frames(energy, trace, error))
      return NULL;
  }

  TwEngineJob transforms = {
      .backend = settings->backend,
      .spec = {.size = settings->size,
               .algorithm = settings->algorithm,
               .input = TW_INPUT_REAL_FRAMES,
               .reduction = TW_REDUCTION_POWER_SUM,
               .window = {.kind = TW_WINDOW_RECTANGULAR}},
      .n_frames = TW_N_ENDS * origin->n_traces,
      .hop = settings->size,
      .threads = settings->threads,
  };
  g_autoptr(TwEngine) engine = tw_engine_new(&transforms, monitor->cancellable, error);
  g_autoptr(TwTraces) traces =
      engine ? tw_traces_new(source, settings->channel, origin->window_length, error) : NULL;
  Job job = {.energy = energy,
             .engine = engine,
             .most_terms = most_terms,
             .cancellable = monitor->cancellable};
  return traces && take_end(job, traces, TW_END_HEAD, error) &&
                 take_end(job, traces, TW_END_TAIL, error)
             ? g_steal_pointer(&energy)
             : NULL;
}

TwEnergy *tw_energy_measure(TwSource *source, const TwSettings *settings, double bin_width,
                            const TwMonitor *monitor, GError **error) {
  TwSettings chosen = tw_energy_choose_settings(settings, tw_source_get_info(source),
                                                (TwWindow){.kind = TW_WINDOW_HANN}, bin_width);
  g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, &chosen, monitor, error);
  if (!spectrum)
    return NULL;
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (int trace = 0; trace < spectrum->origin.n_traces; trace++) {
    TwBins bins = tw_bins_of(spectrum, trace);
    GArray *found = tw_lines_find(&bins);
    g_ptr_array_add(lines, g_array_set_size(found, MIN(found->len, MOST_LINES)));
  }
  return tw_energy_new(source, spectrum, (GArray **)lines->pdata, LINE_TERMS, monitor, error);
}

void tw_energy_free(TwEnergy *energy) {
  for (int trace = 0; trace < energy->spectrum->origin.n_traces; trace++) {
    g_free(energy->traces[trace].powers);
    g_clear_pointer(&energy->traces[trace].lines, g_array_unref);
  }
  tw_spectrum_unref(energy->spectrum);
  g_free(energy);
}

double tw_energy_sum_bins(const TwEnergy *energy, int trace, TwBand band,
                          const TwScaling *scaling) {
  const TwSpectrum *spectrum = energy->spectrum;
  double bin_width = tw_origin_get_bin_width(&spectrum->origin), last = spectrum->n_bins - 1;
  double low = band.low / bin_width, high = MIN(band.high / bin_width, last), sum = 0;
  for (size_t bin = (size_t)(low + 0.5); bin < high + 0.5; bin++) {
    /* A bin on the band's edge gives its share. Those at DC and Nyquist are half as wide. */
    double from = MAX(bin - 0.5, 0), to = MIN(bin + 0.5, last);
    double share = (MIN(to, high) - MAX(from, low)) / (to - from);
    sum += MAX(share, 0) * energy->traces[trace].powers[bin] *
           tw_scaling_get_gain(scaling, bin * bin_width);
  }
  return sum;
}

double tw_energy_sum(const TwEnergy *energy, int trace, TwBand band, const TwScaling *scaling) {
  double sum = tw_energy_sum_bins(energy, trace, band, scaling);
  const GArray *lines = energy->traces[trace].lines;
  for (guint i = 0; i < lines->len; i++) {
    const TwLine *line = &g_array_index(lines, TwLine, i);
    if (tw_band_contains(band, line->frequency))
      sum += line->mean_power * tw_scaling_get_gain(scaling, line->frequency);
  }
  return sum;
}
