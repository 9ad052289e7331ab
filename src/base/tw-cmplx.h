#pragma once

#include <complex.h>

/* glibc defines C11's CMPLX only for GCC. */
#ifndef CMPLX
#define CMPLX(re, im) __builtin_complex((double)(re), (double)(im))
#endif
