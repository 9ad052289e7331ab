#pragma once

#include "analysis/tw-settings.h"

/* The two signals of a transfer function. */

typedef struct {
  TwSource *source;
  int channel; /* one channel, mid or side */
} TwSignalPath;

typedef struct {
  TwSignalPath reference, measured;
} TwSignalPair;

/* Two real signals go through one complex transform, the reference as its real part and the
 * measured one as its imaginary part. These are their spectra at a bin. */
typedef struct {
  TwComplex reference, measured;
} TwBinPair;

static inline TwBinPair tw_bin_pair_separate(TwComplex bin, TwComplex mirror) {
  return (TwBinPair){{(bin.re + mirror.re) / 2, (bin.im - mirror.im) / 2},
                     {(bin.im + mirror.im) / 2, (mirror.re - bin.re) / 2}};
}
