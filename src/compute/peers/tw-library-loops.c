#include "compute/peers/tw-library-loops.h"

static void apply_window(const float *samples, const float *window, size_t size,
                         float *restrict frame) {
  for (size_t n = 0; n < size; n++)
    frame[n] = samples[n] * window[n];
}

static void add_powers(const TwComplex *bins, size_t n_bins, float *restrict row) {
  for (size_t k = 0; k < n_bins; k++)
    row[k] += bins[k].re * bins[k].re + bins[k].im * bins[k].im;
}

static void keep_largest_powers(const TwComplex *bins, size_t n_bins, float *restrict row) {
  for (size_t k = 0; k < n_bins; k++) {
    float power = bins[k].re * bins[k].re + bins[k].im * bins[k].im;
    row[k] = MAX(row[k], power);
  }
}

const TwLibraryLoops G_PASTE(tw_library_loops_, TW_ISA) = {apply_window, add_powers,
                                                           keep_largest_powers};
