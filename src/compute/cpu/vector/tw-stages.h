#pragma once

#include "compute/cpu/tw-strip.h"
#include "compute/cpu/vector/tw-vector.h"

#define tw_strips_from_points TW_PER_ISA(tw_strips_from_points)
#define tw_strips_from_samples TW_PER_ISA(tw_strips_from_samples)
#define tw_strips_to_points TW_PER_ISA(tw_strips_to_points)
#define tw_strip_split TW_PER_ISA(tw_strip_split)
#define tw_strip_to_powers TW_PER_ISA(tw_strip_to_powers)

/* Strips that are neighbours in the grid. In memory they lie fft->pitch apart. */
typedef struct {
  TwVector *first;
  size_t count;
} TwStrips;

/* Gathers each strip's points at fft->offsets, and leaves their DFT in the strip in natural
 * order. */
void tw_strips_from_points(const TwStripFft *fft, TwStrips strips, const TwComplex *points);

/* The same for real samples, which it multiplies by the window. TW_LANES of them make a vector's
 * real part, and the next TW_LANES its imaginary part. The window is in the order of the
 * offsets. */
void tw_strips_from_samples(const TwStripFft *fft, TwStrips strips, const float *samples,
                            const TwVector *window);

/* Transforms strips that are in natural order, overwriting them, and scatters their DFTs at
 * fft->offsets. */
void tw_strips_to_points(const TwStripFft *fft, TwStrips strips, TwComplex *points);

/* The same for one strip, but it reduces the bins into `powers`, which are in the order of the
 * offsets. With both reductions, each maximum is followed by its sum. */
void tw_strip_to_powers(const TwStripFft *fft, TwVector *strip, TwFloats *powers,
                        TwReduction reduction);

/* The same but for the last butterflies, those of fft->stages[0], which are left to the caller. */
void tw_strip_split(const TwStripFft *fft, TwVector *strip);
