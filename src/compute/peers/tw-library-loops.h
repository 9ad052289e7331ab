#pragma once

#include "compute/tw-plan.h"

/* The loops that a spectrum needs around an FFT library, built once for each instruction set. */
typedef struct {
  void (*apply_window)(const float *samples, const float *window, size_t size, float *frame);
  void (*add_powers)(const TwComplex *bins, size_t n_bins, float *row);
  void (*keep_largest_powers)(const TwComplex *bins, size_t n_bins, float *row);
} TwLibraryLoops;

extern const TwLibraryLoops tw_library_loops_baseline, tw_library_loops_avx2,
    tw_library_loops_avx512;
