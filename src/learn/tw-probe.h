#pragma once

#include "learn/tw-lesson-signal.h"

/* Lesson 1: the sum that makes one bin, at any frequency, and the curve that such sums trace. */

enum {
  TW_PROBE_MAX_BLOCKS = 1024,
  TW_PROBE_MAX_CURVE_BINS = 64,
  TW_PROBE_CURVE_STEPS = 1024,
};

typedef struct {
  TwLessonSignal *signal;
  double frequency;

  /* The frame is summed in blocks, so that the running sum is at hand however long it is. */
  size_t block_size, n_blocks;
  double complex running[TW_PROBE_MAX_BLOCKS + 1]; /* before each block, then the whole sum */

  /* The whole sum at the frequencies round this one: all of them, for a short frame. */
  size_t first_bin, n_bins;
  size_t steps_per_bin;
  double complex curve[TW_PROBE_CURVE_STEPS + 1]; /* n_bins · steps_per_bin + 1 of them */
  double curve_peak;
} TwProbe;

/* The frequency is held between 0 and tw_lesson_signal_top_bin(). The curve lies round `centre`,
 * so that it can stand still while the probe slides, unless that would leave the probe off it. */
TwProbe *tw_probe_new(TwLessonSignal *signal, double frequency, double centre,
                      GCancellable *cancellable, GError **error);
void tw_probe_free(TwProbe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwProbe, tw_probe_free)

/* cos θ − i·sin θ at sample n, which need not be whole. */
double complex tw_probe_get_wave(const TwProbe *probe, double n);

/* Sample n times the probe wave: also where that sample lands when the signal is wound up. */
double complex tw_probe_get_term(const TwProbe *probe, size_t n);

/* The sum of the first `count` terms. */
double complex tw_probe_get_sum(const TwProbe *probe, size_t count);
