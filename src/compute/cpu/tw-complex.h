#pragma once

#include "compute/tw-plan.h"

static inline TwComplex tw_complex_add(TwComplex a, TwComplex b) {
  return (TwComplex){a.re + b.re, a.im + b.im};
}

static inline TwComplex tw_complex_subtract(TwComplex a, TwComplex b) {
  return (TwComplex){a.re - b.re, a.im - b.im};
}

static inline TwComplex tw_complex_multiply(TwComplex a, TwComplex b) {
  return (TwComplex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline TwComplex tw_complex_scale(TwComplex a, float factor) {
  return (TwComplex){a.re * factor, a.im * factor};
}
