#pragma once

#include "compute/cpu/tw-strip.h"
#include "compute/cpu/vector/tw-vector.h"

#define tw_panel_from_points TW_PER_ISA(tw_panel_from_points)
#define tw_panel_from_samples TW_PER_ISA(tw_panel_from_samples)
#define tw_panel_to_points TW_PER_ISA(tw_panel_to_points)
#define tw_strip_to_powers TW_PER_ISA(tw_strip_to_powers)

/* Strips whose lines are neighbours in the grid. They lie fft->pitch apart. */
typedef struct {
  TwVector *strips;
  size_t count;
} TwPanel;

/* These gather their input at fft->offsets, and leave its DFT in the strip in natural order. */
void tw_panel_from_points(const TwStripFft *fft, TwPanel panel, const TwComplex *points);

/* Twice TW_LANES samples make a vector's real and imaginary parts. The window is in the order of
 * the offsets. */
void tw_panel_from_samples(const TwStripFft *fft, TwPanel panel, const float *samples,
                           const TwVector *window);

/* These use up a strip in natural order, and scatter its DFT at fft->offsets... */
void tw_panel_to_points(const TwStripFft *fft, TwPanel panel, TwComplex *points);

/* ...or reduce it into powers that are in the order of the offsets. */
void tw_strip_to_powers(const TwStripFft *fft, TwVector *strip, TwFloats *powers,
                        TwReduction reduction);
