#pragma once

#include "compute/gpu/tw-gpu.h"

/* A new buffer of `n_values` floats: the window's `length` coefficients and then zeros. */
gpointer tw_gpu_window_new(TwGpu *gpu, const TwWindow *window, size_t length, size_t n_values,
                           GCancellable *cancellable, GError **error);
