#pragma once

#include "compute/tw-plan.h"

#define TW_EXAMPLE_SIZE 8

/* The worked example that `twiddle-cli transform` prints and the lessons step through. */
extern const TwComplex tw_example[TW_EXAMPLE_SIZE];
