#include "bench/runner/tw-reference.h"

#include "base/tw-memory.h"
#include "compute/tw-algorithm.h"

#include <math.h>

/* Every long loop checks for cancellation once in this many steps. */
#define CANCEL_INTERVAL 65536

struct TwReference {
  size_t size;
  size_t length;            /* of the power-of-two transform that does the work */
  double complex *twiddles; /* [half + k] is exp(−πi·k/half), for each stage's half */
  GCancellable *cancellable;

  /* Bluestein's method, unless the size is a power of two */
  double complex *chirp;
  double complex *filter; /* the transform of the chirp's conjugate, over the length */
  double complex *padded;
};

static gboolean may_continue(const TwReference *self, size_t step) {
  return (step + 1) % CANCEL_INTERVAL || !g_cancellable_is_cancelled(self->cancellable);
}

/* C's own complex product is much slower, because it handles infinities. */
static double complex times(double complex a, double complex b) {
  return __builtin_complex(creal(a) * creal(b) - cimag(a) * cimag(b),
                           creal(a) * cimag(b) + cimag(a) * creal(b));
}

static double complex half_turns(size_t numerator, size_t denominator) {
  double angle = -G_PI * (double)numerator / (double)denominator;
  return __builtin_complex(cos(angle), sin(angle));
}

/* Decimation in frequency: natural order in, bit-reversed order out. */
static void forward(const TwReference *self, double complex *points, size_t length) {
  size_t half = length / 2;
  for (size_t k = 0; k < half; k++) {
    if (!may_continue(self, k))
      return;
    double complex difference = points[k] - points[half + k];
    points[k] += points[half + k];
    points[half + k] = times(difference, self->twiddles[half + k]);
  }
  if (half > 1) {
    forward(self, points, half);
    forward(self, points + half, half);
  }
}

static void reverse_bits(const TwReference *self, double complex *points) {
  for (size_t i = 0, mirror = 0; i < self->length && may_continue(self, i); i++) {
    if (i < mirror) {
      double complex held = points[i];
      points[i] = points[mirror];
      points[mirror] = held;
    }
    size_t bit = self->length / 2;
    for (; mirror & bit; bit /= 2)
      mirror ^= bit;
    mirror |= bit;
  }
}

static void transform_power_of_two(const TwReference *self, double complex *points) {
  forward(self, points, self->length);
  reverse_bits(self, points);
}

static void fill_twiddles(TwReference *self) {
  size_t half = self->length / 2;
  for (size_t k = 0; k < half && may_continue(self, k); k++)
    self->twiddles[half + k] = half_turns(k, half);
  for (size_t i = half; i-- > 1 && may_continue(self, i);)
    self->twiddles[i] = self->twiddles[2 * i];
}

static void fill_chirp(TwReference *self) {
  for (size_t n = 0; n < self->size && may_continue(self, n); n++)
    self->chirp[n] = half_turns((guint64)n * n % (2 * self->size), self->size);
  for (size_t i = 0; i < self->length && may_continue(self, i); i++) {
    size_t distance = MIN(i, self->length - i);
    self->filter[i] = distance < self->size ? conj(self->chirp[distance]) / self->length : 0;
  }
  transform_power_of_two(self, self->filter);
}

/* The DFT as a convolution with the chirp. A conjugate either side makes the inverse transform. */
static void transform_by_chirp(const TwReference *self, double complex *points) {
  for (size_t n = 0; n < self->length && may_continue(self, n); n++)
    self->padded[n] = n < self->size ? times(points[n], self->chirp[n]) : 0;
  transform_power_of_two(self, self->padded);
  for (size_t k = 0; k < self->length && may_continue(self, k); k++)
    self->padded[k] = conj(times(self->padded[k], self->filter[k]));
  transform_power_of_two(self, self->padded);
  for (size_t k = 0; k < self->size && may_continue(self, k); k++)
    points[k] = times(conj(self->padded[k]), self->chirp[k]);
}

TwReference *tw_reference_new(size_t size, GCancellable *cancellable, GError **error) {
  g_autoptr(TwReference) self = g_new0(TwReference, 1);
  self->size = size;
  self->length = tw_is_power_of_two(size) ? size : (size_t)2 << g_bit_storage(size);
  self->cancellable = cancellable;
  if (!(self->twiddles = tw_new(double complex, self->length, error)))
    return NULL;
  fill_twiddles(self);

  if (self->length != size) {
    if (!(self->chirp = tw_new(double complex, size, error)) ||
        !(self->filter = tw_new(double complex, self->length, error)) ||
        !(self->padded = tw_new(double complex, self->length, error)))
      return NULL;
    fill_chirp(self);
  }
  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}

void tw_reference_free(TwReference *self) {
  g_free(self->twiddles);
  g_free(self->chirp);
  g_free(self->filter);
  g_free(self->padded);
  g_free(self);
}

gboolean tw_reference_transform(TwReference *self, double complex *points, GError **error) {
  if (self->chirp)
    transform_by_chirp(self, points);
  else
    transform_power_of_two(self, points);
  return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}
