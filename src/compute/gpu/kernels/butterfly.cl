/* DFTs of a few dozen points in one work-item's registers. Every size and index is a constant once
 * the calls are inlined and the loops unrolled, so only arithmetic is left.
 *
 * The host lists exp(−2πi·k/radix) in ROOTS for each radix in turn. The argument `roots` is the
 * index at which one radix's list starts. */

#define MAX_SMALL_DFT 13

CONSTANT float root_parts[] = {ROOTS};

INLINE float2 constant_root(uint roots, uint k) {
  return complex(root_parts[2 * (roots + k)], root_parts[2 * (roots + k) + 1]);
}

INLINE float2 turn(float2 x, uint k, uint radix, uint roots) {
  if (k == 0)
    return x;
  return 4 * k == radix ? times_minus_i(x) : multiply(x, constant_root(roots, k));
}

INLINE void dft2(float2 *a, float2 *b) {
  float2 sum = add(*a, *b);
  *b = subtract(*a, *b);
  *a = sum;
}

INLINE void dft4(float2 *a, float2 *b, float2 *c, float2 *d) {
  dft2(a, c);
  dft2(b, d);
  float2 even = *c, odd = times_minus_i(*d);
  *c = subtract(*a, *b);
  *a = add(*a, *b);
  *b = add(even, odd);
  *d = subtract(even, odd);
}

INLINE float2 add_scaled(float2 sum, float2 a, float factor) {
  return complex(fma(a.x, factor, sum.x), fma(a.y, factor, sum.y));
}

INLINE void dft8(float2 *x) {
  const float root_half = 0.707106781f;
  dft4(x, x + 2, x + 4, x + 6);
  dft4(x + 1, x + 3, x + 5, x + 7);
  float2 even[4] = {x[0], x[2], x[4], x[6]};
  float2 odd[4] = {x[1], add(x[3], times_minus_i(x[3])), times_minus_i(x[5]),
                   subtract(times_minus_i(x[7]), x[7])};
  UNROLL
  for (uint k = 0; k < 4; k++) {
    x[k] = k % 2 ? add_scaled(even[k], odd[k], root_half) : add(even[k], odd[k]);
    x[k + 4] = k % 2 ? add_scaled(even[k], odd[k], -root_half) : subtract(even[k], odd[k]);
  }
}

/* Outputs k and n − k share their cosine and sine sums. Root j of n is listed at j·step. */
INLINE void dft_odd(float2 *x, uint n, uint roots, uint step) {
  float2 sums[MAX_SMALL_DFT / 2 + 1], differences[MAX_SMALL_DFT / 2 + 1], first = x[0];
  UNROLL
  for (uint j = 1; j <= n / 2; j++) {
    sums[j] = add(x[j], x[n - j]);
    differences[j] = subtract(x[j], x[n - j]);
    x[0] = add(x[0], sums[j]);
  }
  UNROLL
  for (uint k = 1; k <= n / 2; k++) {
    float2 root = constant_root(roots, k * step);
    float2 cosines = add_scaled(first, sums[1], root.x), sines = scaled(differences[1], root.y);
    UNROLL
    for (uint j = 2; j <= n / 2; j++) {
      root = constant_root(roots, j * k % n * step);
      cosines = add_scaled(cosines, sums[j], root.x);
      sines = add_scaled(sines, differences[j], root.y);
    }
    x[k] = subtract(cosines, times_minus_i(sines));
    x[n - k] = add(cosines, times_minus_i(sines));
  }
}

INLINE void small_dft(float2 *x, uint n, uint roots, uint step) {
  if (n == 2)
    dft2(x, x + 1);
  else if (n == 4)
    dft4(x, x + 1, x + 2, x + 3);
  else if (n == 8)
    dft8(x);
  else if (n > 1)
    dft_odd(x, n, roots, step);
}

/* One Cooley-Tukey step: `radix` is the product of two sizes that small_dft() can do, and the DFTs
 * of size `inner` come first. */
INLINE void butterfly(float2 *x, uint radix, uint inner, uint roots) {
  const uint outer = radix / inner;
  float2 middle[POINTS], points[MAX_SMALL_DFT];
  UNROLL
  for (uint j = 0; j < outer; j++) {
    UNROLL
    for (uint n = 0; n < inner; n++)
      points[n] = x[j + n * outer];
    small_dft(points, inner, roots, outer);
    UNROLL
    for (uint k = 0; k < inner; k++)
      middle[k * outer + j] = turn(points[k], j * k, radix, roots);
  }
  UNROLL
  for (uint k = 0; k < inner; k++) {
    small_dft(middle + k * outer, outer, roots, inner);
    UNROLL
    for (uint j = 0; j < outer; j++)
      x[k + j * inner] = middle[k * outer + j];
  }
}
