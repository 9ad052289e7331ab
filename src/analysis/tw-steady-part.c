#include "analysis/tw-steady-part.h"

#include "analysis/tw-traces.h"

#include <math.h>

#define BLOCK_SECONDS 0.1 /* two cycles of 20 Hz */
#define STEADY_DB 0.2

enum {
  FEWEST_BLOCKS = 5 /* the outer two are left out, as they may hold the end of a fade */
};

/* Neighbouring blocks of about the same power. */
typedef struct {
  gint64 first, count;
  double power; /* of the first */
} Run;

/* Under a Hann window, so that a part of a cycle does not make it ripple. */
static double measure_block(const float *samples, gint64 length) {
  double power = 0;
  for (gint64 n = 0; n < length; n++)
    power += pow(samples[n] * sin(G_PI * (n + 0.5) / length), 2);
  return power;
}

gboolean tw_steady_part_find(TwSource *source, const TwOrigin *origin, int trace, TwSpan *part,
                             GCancellable *cancellable, GError **error) {
  gint64 length = (gint64)ceil(BLOCK_SECONDS * origin->sample_rate);
  gint64 n_blocks = origin->span.count / length;
  g_autoptr(TwTraces) traces =
      tw_traces_new(source, tw_settings_get_trace_channel(&origin->settings, trace), length, error);
  if (!traces)
    return FALSE;
  Run run = {0}, best = {0};
  for (gint64 block = 0; block < n_blocks; block++) {
    if (!tw_traces_read(traces, (TwSpan){origin->span.start + block * length, length}, 0,
                        cancellable, error))
      return FALSE;
    double power = measure_block(tw_traces_get_samples(traces, 0), length);
    if (fabs(tw_power_to_db(power) - tw_power_to_db(run.power)) > STEADY_DB)
      run = (Run){.first = block, .power = power};
    run.count++;
    if (run.count >= FEWEST_BLOCKS && run.count * run.power > best.count * best.power)
      best = run;
  }
  *part = best.count > 0
              ? (TwSpan){origin->span.start + (best.first + 1) * length, (best.count - 2) * length}
              : (TwSpan){0};
  return TRUE;
}
