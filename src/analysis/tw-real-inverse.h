#pragma once

#include "compute/tw-engine.h"

#include <complex.h>

typedef double complex (*TwBinFunc)(size_t bin, gpointer data);

/* The `size` real samples whose transform has the given bins, from DC to Nyquist. */
float *tw_real_inverse(size_t size, TwBinFunc get_bin, gpointer data, const char *backend,
                       GCancellable *cancellable, GError **error);
