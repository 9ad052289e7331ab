#include "analysis/tw-traces.h"

#include "audio/tw-reader.h"
#include "base/tw-memory.h"
#include "base/tw-vectorise.h"

#include <math.h>

enum {
  LANES = 64,      /* separate sums let the compiler vectorise what it may not reorder */
  FLOAT_RUN = 2048 /* short enough for sums in float32 */
};
#define SAFE_FLOAT_SUM 1e-25F

struct TwTraces {
  TwReader *reader;
  int channel;
  int first_channel, n_read; /* the source's channels that are read, counted from 0 */
  int partner;
  size_t capacity;
  float *buffers;  /* one for each channel that is read, and then the partner's */
  TwSpan held;     /* by the last tw_traces_advance() */
  float **targets; /* one for each channel of the source */
};

TwTraces *tw_traces_new(TwSource *source, int channel, size_t capacity, GError **error) {
  return tw_traces_new_with_partner(source, channel, 0, capacity, error);
}

TwTraces *tw_traces_new_with_partner(TwSource *source, int channel, int partner, size_t capacity,
                                     GError **error) {
  int n_channels = tw_source_get_info(source)->channels;
  g_autoptr(TwTraces) traces = g_new(TwTraces, 1);
  *traces = (TwTraces){
      .channel = channel,
      .first_channel = MAX(channel - 1, 0),
      .n_read = channel == TW_CHANNEL_ALL ? n_channels : 1 + (channel < 0),
      .partner = partner,
      .capacity = (capacity + 15) / 16 * 16, /* keeps every buffer aligned */
      .targets = g_new0(float *, n_channels),
  };
  traces->buffers = tw_new0(float, (traces->n_read + (partner > 0)) * traces->capacity, error);
  traces->reader = traces->buffers ? tw_reader_new(source, error) : NULL;
  return traces->reader ? g_steal_pointer(&traces) : NULL;
}

void tw_traces_free(TwTraces *traces) {
  g_clear_pointer(&traces->reader, tw_reader_free);
  g_free(traces->buffers);
  g_free(traces->targets);
  g_free(traces);
}

int tw_traces_count(const TwTraces *traces) {
  return traces->channel == TW_CHANNEL_ALL ? traces->n_read : 1;
}

float *tw_traces_get_samples(const TwTraces *traces, int trace) {
  return traces->buffers + trace * traces->capacity;
}

float *tw_traces_get_partner(const TwTraces *traces) {
  return traces->partner ? tw_traces_get_samples(traces, traces->n_read) : NULL;
}

void tw_traces_mix(int channel, float *restrict left, const float *restrict right, size_t count) {
  float right_weight = tw_traces_get_right_weight(channel);
  for (size_t i = 0; i < count; i++)
    left[i] = 0.5F * left[i] + right_weight * right[i];
}

gboolean tw_traces_read(TwTraces *traces, TwSpan span, size_t offset, GCancellable *cancellable,
                        GError **error) {
  g_return_val_if_fail(offset + span.count <= traces->capacity, FALSE);
  float *partner = traces->partner ? tw_traces_get_partner(traces) + offset : NULL;
  if (partner)
    traces->targets[traces->partner - 1] = partner;
  for (int i = 0; i < traces->n_read; i++)
    traces->targets[traces->first_channel + i] = tw_traces_get_samples(traces, i) + offset;
  if (!tw_reader_read(traces->reader, span.start, span.count, traces->targets, cancellable, error))
    return FALSE;

  if (partner && traces->targets[traces->partner - 1] != partner) /* a trace reads it too */
    memcpy(partner, traces->targets[traces->partner - 1], span.count * sizeof *partner);
  if (traces->channel < 0)
    tw_traces_mix(traces->channel, traces->targets[0], traces->targets[1], span.count);
  return TRUE;
}

gboolean tw_traces_advance(TwTraces *traces, TwSpan span, GCancellable *cancellable,
                           GError **error) {
  gint64 n_dropped = span.start - traces->held.start;
  gint64 n_kept = n_dropped < 0 ? 0 : CLAMP(traces->held.count - n_dropped, 0, span.count);
  int n_traces = tw_traces_count(traces);
  for (int i = 0; i < n_traces + (traces->partner > 0) && n_kept > 0; i++) {
    float *samples =
        i < n_traces ? tw_traces_get_samples(traces, i) : tw_traces_get_partner(traces);
    memmove(samples, samples + n_dropped, n_kept * sizeof *samples);
  }
  traces->held = span;
  return tw_traces_read(traces, (TwSpan){span.start + n_kept, span.count - n_kept}, n_kept,
                        cancellable, error);
}

/* NAN if the squares overflow or vanish in float32. */
TW_WIDEST_VECTORS static float sum_run_of_squares(const float *samples) {
  float sums[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    float own = 0;
#pragma GCC unroll 32
    for (int n = 0; n < FLOAT_RUN; n += LANES)
      own += samples[n + lane] * samples[n + lane];
    sums[lane] = own;
  }
#pragma GCC unroll 6
  for (int width = LANES / 2; width > 0; width /= 2)
    for (int lane = 0; lane < width; lane++)
      sums[lane] += sums[lane + width];
  float sum = sums[0];
  return isfinite(sum) && sum > SAFE_FLOAT_SUM ? sum : NAN;
}

double tw_sum_squares(const float *samples, size_t count) {
  double total = 0;
  for (size_t first = 0; first < count; first += FLOAT_RUN) {
    float quick = first + FLOAT_RUN <= count ? sum_run_of_squares(samples + first) : NAN;
    if (!isnan(quick))
      total += quick;
    else
      for (size_t n = first; n < MIN(first + FLOAT_RUN, count); n++)
        total += (double)samples[n] * samples[n];
  }
  return total;
}
