#pragma once

#include "learn/tw-lesson-signal.h"

/* Inputs and reference results for the tests of the lessons' models. */

#define tw_assert_near(a, b, tolerance)                                                            \
  g_assert_cmpfloat(cabs((double complex)(a) - (b)), <=, tolerance)

TwLessonSignal *tw_test_make_signal(TwSignalSpec spec);
TwLessonSignal *tw_test_make_noise(size_t size);
TwLessonSignal *tw_test_make_example(void);

/* The compute layer's answer, by a named algorithm. */
float complex *tw_test_transform(const TwLessonSignal *signal, TwAlgorithm algorithm);

double tw_test_rounding_error(const TwLessonSignal *signal);

/* The amplitude at a whole number of hertz, in the second of a sound that begins at `start`. */
double tw_test_hear(TwSource *sound, double start, double frequency);
