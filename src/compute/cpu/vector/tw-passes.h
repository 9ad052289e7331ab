#pragma once

#include "compute/cpu/tw-strip.h"
#include "compute/cpu/vector/tw-vector.h"

#define tw_strip_from_points TW_PER_ISA(tw_strip_from_points)
#define tw_strip_from_samples TW_PER_ISA(tw_strip_from_samples)
#define tw_strip_to_points TW_PER_ISA(tw_strip_to_points)
#define tw_strip_to_powers TW_PER_ISA(tw_strip_to_powers)

/* These gather their input at fft->offsets, and leave its DFT in the strip in natural order. */
void tw_strip_from_points(const TwStripFft *fft, TwVector *strip, const TwComplex *points);

/* Twice TW_LANES samples make a vector's real and imaginary parts. The window is in the order of
 * the offsets. */
void tw_strip_from_samples(const TwStripFft *fft, TwVector *strip, const float *samples,
                           const TwVector *window);

/* These use up a strip in natural order, and scatter its DFT at fft->offsets... */
void tw_strip_to_points(const TwStripFft *fft, TwVector *strip, TwComplex *points);

/* ...or reduce it into powers that are in the order of the offsets. */
void tw_strip_to_powers(const TwStripFft *fft, TwVector *strip, TwFloats *powers, TwOutput output);
