#include "analysis/tw-loudness.h"

#include <ebur128.h>
#include <glib/gi18n.h>
#include <math.h>

#define LOWEST_RATE 8000.0 /* the K filter's shelf must lie well below Nyquist */
#define BLOCK_SECONDS 0.4
#define GATE_LUFS (-70.0)
#define RANGE_GATE_LU (-20.0)
#define RANGE_LOW_SHARE 0.10
#define RANGE_HIGH_SHARE 0.95
/* Longer audio is gated through a histogram, in steps of 0.1 LU, so that memory does not grow. */
#define EXACT_SECONDS 1200.0

enum {
  INTERLEAVED_SAMPLES = 4096,
  STEP_MS = 100,
  RANGE_STEPS = 30, /* in one short-term block */
  CLASSES_PER_LU = 100,
  N_CLASSES = 120 * CLASSES_PER_LU,
};

/* The library takes the range from one short-term block a second, which on a short piece is off by
 * whole LU. Tech 3342 asks for ten, so those are gathered here from its loudness of each step. */
struct TwLoudness {
  ebur128_state *state; /* NULL if the library cannot take this audio */
  double seconds;
  size_t step_length, in_step; /* samples */
  gint64 n_steps;
  double step_powers[RANGE_STEPS];
  gint64 histogram[N_CLASSES]; /* of short-term loudness, from the gate up */
};

/* Surround speakers at the sides count 1.5 dB more, and the LFE channel not at all. */
static int get_role(const TwSourceInfo *info, int channel) {
  gboolean has_sides = FALSE;
  for (int i = 0; i < info->channels; i++)
    has_sides |= info->speakers[i] == TW_SPEAKER_SIDE_LEFT;
  switch (info->speakers[channel]) {
  case TW_SPEAKER_LFE:
    return EBUR128_UNUSED;
  case TW_SPEAKER_SIDE_LEFT:
  case TW_SPEAKER_SIDE_RIGHT:
    return EBUR128_LEFT_SURROUND;
  case TW_SPEAKER_BACK_LEFT:
  case TW_SPEAKER_BACK_RIGHT:
    return has_sides ? EBUR128_CENTER : EBUR128_LEFT_SURROUND;
  default:
    return EBUR128_CENTER;
  }
}

TwLoudness *tw_loudness_new(const TwOrigin *origin, const TwSourceInfo *info) {
  static GMutex mutex; /* ebur128_init() rewrites tables that all states share */
  TwLoudness *self = g_new0(TwLoudness, 1);
  self->seconds = origin->span.count / origin->sample_rate;
  self->step_length = lround(origin->sample_rate * STEP_MS / 1000);
  int mode = EBUR128_MODE_I | (self->seconds > EXACT_SECONDS ? EBUR128_MODE_HISTOGRAM : 0);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  if (origin->sample_rate >= LOWEST_RATE)
    self->state = ebur128_init(origin->n_traces, lround(origin->sample_rate), mode);
  for (int trace = 0; self->state && trace < origin->n_traces; trace++)
    ebur128_set_channel(self->state, trace,
                        origin->n_traces > 1 ? get_role(info, trace) : EBUR128_CENTER);
  return self;
}

void tw_loudness_free(TwLoudness *loudness) {
  if (loudness->state)
    ebur128_destroy(&loudness->state);
  g_free(loudness);
}

static void end_step(TwLoudness *self) {
  double lufs = -INFINITY, sum = 0;
  ebur128_loudness_window(self->state, STEP_MS, &lufs);
  self->step_powers[self->n_steps++ % RANGE_STEPS] = exp10(lufs / 10);
  self->in_step = 0;
  for (int i = 0; i < RANGE_STEPS; i++)
    sum += self->step_powers[i];
  double above_gate = tw_power_to_db(sum / RANGE_STEPS) - GATE_LUFS;
  if (self->n_steps >= RANGE_STEPS && above_gate >= 0)
    self->histogram[(int)MIN(above_gate * CLASSES_PER_LU, N_CLASSES - 1)]++;
}

void tw_loudness_add(TwLoudness *loudness, const TwTraces *traces, size_t count) {
  int n_traces = tw_traces_count(traces);
  float interleaved[INTERLEAVED_SAMPLES];
  for (size_t done = 0, length; loudness->state && done < count; done += length) {
    length = MIN(count - done, loudness->step_length - loudness->in_step);
    length = MIN(length, (size_t)INTERLEAVED_SAMPLES / n_traces);
    for (int trace = 0; trace < n_traces; trace++) {
      const float *samples = tw_traces_get_samples(traces, trace) + done;
      for (size_t n = 0; n < length; n++)
        interleaved[n * n_traces + trace] = samples[n];
    }
    ebur128_add_frames_float(loudness->state, interleaved, length);
    loudness->in_step += length;
    if (loudness->in_step == loudness->step_length)
      end_step(loudness);
  }
}

/* The class below which lies that share of the blocks from class `first` up. */
static int find_percentile(const TwLoudness *self, int first, double share) {
  gint64 count = 0;
  for (int i = first; i < N_CLASSES; i++)
    count += self->histogram[i];
  gint64 rank = llround(share * (count - 1));
  while (rank >= self->histogram[first])
    rank -= self->histogram[first++];
  return first;
}

static double find_range(const TwLoudness *self) {
  double sum = 0, count = 0;
  for (int i = 0; i < N_CLASSES; i++) {
    sum += self->histogram[i] * exp10((double)i / CLASSES_PER_LU / 10);
    count += self->histogram[i];
  }
  if (count == 0)
    return NAN;
  int first = (int)MAX(0, ceil((tw_power_to_db(sum / count) + RANGE_GATE_LU) * CLASSES_PER_LU));
  return (double)(find_percentile(self, first, RANGE_HIGH_SHARE) -
                  find_percentile(self, first, RANGE_LOW_SHARE)) /
         CLASSES_PER_LU;
}

const char *tw_loudness_read(TwLoudness *loudness, double *lufs, double *range_lu) {
  *lufs = *range_lu = NAN;
  if (!loudness->state)
    return _("Loudness needs a rate from 8 kHz to 2.8 MHz and at most 64 channels.");
  if (loudness->seconds < BLOCK_SECONDS)
    return _("Loudness needs at least 0.4 s of audio, and its range 3 s.");
  double level = 0;
  if (ebur128_loudness_global(loudness->state, &level) != EBUR128_SUCCESS || !isfinite(level))
    return _("There is no loudness, because nothing reaches the gate at −70 LUFS.");
  *lufs = level;
  *range_lu = find_range(loudness);
  return isnan(*range_lu) ? _("The loudness range needs at least 3 s of audio above −70 LUFS.")
                          : NULL;
}
