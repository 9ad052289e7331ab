#pragma once

#include "analysis/tw-settings.h"

/* Reads the signals that a channel setting selects, into buffers of its own. One a thread. */
typedef struct TwTraces TwTraces;

/* Each buffer holds `capacity` samples. */
TwTraces *tw_traces_new(TwSource *source, int channel, size_t capacity, GError **error);

/* The same reads also fill a buffer with channel `partner`, counted from 1; 0 is none. */
TwTraces *tw_traces_new_with_partner(TwSource *source, int channel, int partner, size_t capacity,
                                     GError **error);
void tw_traces_free(TwTraces *traces);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTraces, tw_traces_free)

int tw_traces_count(const TwTraces *traces);
float *tw_traces_get_samples(const TwTraces *traces, int trace);
float *tw_traces_get_partner(const TwTraces *traces);

/* Puts a span of each trace into its buffer, from `offset` on. */
gboolean tw_traces_read(TwTraces *traces, TwSpan span, size_t offset, GCancellable *cancellable,
                        GError **error);

/* Puts a span at the start of the buffers. What it shares with the span of the call before is moved
 * rather than read again, so that a decoder never has to go back. */
gboolean tw_traces_advance(TwTraces *traces, TwSpan span, GCancellable *cancellable,
                           GError **error);

/* Mid and side are half the left channel, plus this much of the right. */
static inline float tw_traces_get_right_weight(int channel) {
  return channel == TW_CHANNEL_MID ? 0.5F : -0.5F;
}

/* Turns `left` into mid or side. */
void tw_traces_mix(int channel, float *restrict left, const float *restrict right, size_t count);

double tw_sum_squares(const float *samples, size_t count);
