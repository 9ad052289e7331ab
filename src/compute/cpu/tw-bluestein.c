/* Bluestein's algorithm: a DFT of any size as a convolution with a chirp. */

#include "base/tw-memory.h"
#include "compute/cpu/tw-complex.h"
#include "compute/cpu/tw-kernel.h"
#include "compute/cpu/tw-roots.h"

typedef struct {
  TwKernel kernel;
  size_t size, padded;
  TwKernel *fft;
  TwComplex *chirp, *response;
} Bluestein;

static void transform(const TwKernel *kernel, const TwComplex *in, TwComplex *out, gpointer scratch,
                      const TwRun *run) {
  const Bluestein *self = (const Bluestein *)kernel;
  TwComplex *a = scratch, *b = a + self->padded;
  for (size_t n = 0; n < self->padded; n++)
    a[n] = n < self->size ? tw_complex_multiply(in[n], self->chirp[n]) : (TwComplex){0};
  self->fft->transform(self->fft, a, b, NULL, run);
  for (size_t n = 0; n < self->padded; n++)
    b[n] = tw_complex_multiply(b[n], self->response[n]);
  self->fft->transform(self->fft, b, a, NULL, run);
  for (size_t n = 0; n < self->size; n++)
    out[n] = tw_complex_multiply(a[n ? self->padded - n : 0], self->chirp[n]);
}

static void bluestein_free(TwKernel *kernel) {
  Bluestein *self = (Bluestein *)kernel;
  tw_kernel_free(self->fft);
  g_free(self->chirp);
  g_free(self);
}

TwKernel *tw_bluestein_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  size_t size = spec->size, padded = (size_t)2 << g_bit_storage(size);
  Bluestein *self = g_new0(Bluestein, 1);
  *self = (Bluestein){.kernel = {2 * padded * sizeof(TwComplex), transform, NULL, bluestein_free},
                      .size = size,
                      .padded = padded};
  g_autoptr(TwKernel) kernel = &self->kernel;
  g_autofree TwRoots *roots = tw_roots_new(2 * size, error);
  g_autofree TwComplex *filter = roots ? tw_new0(TwComplex, padded, error) : NULL;
  self->chirp = filter ? tw_new(TwComplex, size + padded, error) : NULL;
  self->fft = self->chirp ? tw_radix4_new(&(TwPlanSpec){.size = padded}, run, error) : NULL;
  if (!self->fft)
    return NULL;
  self->response = self->chirp + size;
  float sign = spec->inverse ? -1 : 1, scale = (spec->inverse ? 1.0 / size : 1.0) / padded;
  for (size_t n = 0; n < size; n++) {
    TwComplex root = tw_roots_get(roots, n * n % (2 * size));
    self->chirp[n] = (TwComplex){root.re, sign * root.im};
    filter[n] = filter[n ? padded - n : 0] = (TwComplex){scale * root.re, -sign * scale * root.im};
  }
  self->fft->transform(self->fft, filter, self->response, NULL, run);
  return g_steal_pointer(&kernel);
}
