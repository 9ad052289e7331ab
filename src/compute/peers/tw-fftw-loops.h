#pragma once

#include "compute/tw-plan.h"

/* The loops that a spectrum needs around FFTW, built once for each instruction set. */
typedef struct {
  void (*apply_window)(const float *samples, const float *window, size_t size, float *frame);
  void (*add_powers)(const TwComplex *bins, size_t n_bins, float *row);
  void (*keep_largest_powers)(const TwComplex *bins, size_t n_bins, float *row);
} TwFftwLoops;

extern const TwFftwLoops tw_fftw_loops_baseline, tw_fftw_loops_avx2, tw_fftw_loops_avx512;
