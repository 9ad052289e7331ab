#include "analysis/tw-loudness.h"

#include <ebur128.h>
#include <glib/gi18n.h>
#include <math.h>

#define LOWEST_RATE 8000.0 /* the K filter's shelf must lie well below Nyquist */
#define BLOCK_SECONDS 0.4
#define RANGE_BLOCK_SECONDS 3.0
/* Longer audio is gated through a histogram, in steps of 0.1 LU, so that memory does not grow. */
#define EXACT_SECONDS 1200.0

enum {
  INTERLEAVED_SAMPLES = 4096
};

struct TwLoudness {
  ebur128_state *state; /* NULL if the library cannot take this audio */
  double seconds;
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
  int mode = EBUR128_MODE_I | EBUR128_MODE_LRA |
             (self->seconds > EXACT_SECONDS ? EBUR128_MODE_HISTOGRAM : 0);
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

void tw_loudness_add(TwLoudness *loudness, const TwTraces *traces, size_t count) {
  int n_traces = tw_traces_count(traces);
  float interleaved[INTERLEAVED_SAMPLES];
  for (size_t done = 0, length; loudness->state && done < count; done += length) {
    length = MIN(count - done, (size_t)INTERLEAVED_SAMPLES / n_traces);
    for (int trace = 0; trace < n_traces; trace++) {
      const float *samples = tw_traces_get_samples(traces, trace) + done;
      for (size_t n = 0; n < length; n++)
        interleaved[n * n_traces + trace] = samples[n];
    }
    ebur128_add_frames_float(loudness->state, interleaved, length);
  }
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
  if (loudness->seconds < RANGE_BLOCK_SECONDS)
    return _("The loudness range needs at least 3 s of audio.");
  ebur128_loudness_range(loudness->state, range_lu);
  return NULL;
}
