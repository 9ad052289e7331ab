#pragma once

#include "compute/gpu/tw-gpu.h"

/* Compiles for a compute capability such as 90, which needs no GPU: to machine code if NVRTC knows
 * that chip, and otherwise to PTX for the driver to finish. tw_nvrtc_api_load() must come first. */
GBytes *tw_nvrtc_compile(const TwGpu *gpu, int capability, const char *source, GError **error);

/* The capability that such code is for, or 0 if the chip is older than any that NVRTC knows. */
int tw_nvrtc_target(int capability);
