/* Every window is a power series in u² or 1 − u², where u runs from −1 to 1 along it. Plain floats
 * would lose up to five digits, and doubles are optional, so a number here is the sum of two
 * floats, x and a much smaller y. */

typedef float2 Wide;

/* Unlike a * b, this cannot be fused into a later addition, which would spoil the remainder. */
INLINE float rounded_product(float a, float b) {
  return exact_fma(a, b, 0.0f);
}

INLINE Wide wide_add(Wide a, Wide b) {
  float sum = a.x + b.x, part_of_b = sum - a.x;
  return complex(sum, (a.x - (sum - part_of_b)) + (b.x - part_of_b) + (a.y + b.y));
}

INLINE Wide wide_multiply(Wide a, Wide b) {
  float product = rounded_product(a.x, b.x);
  return complex(product, fma(a.x, b.y, fma(a.y, b.x, exact_fma(a.x, b.x, -product))));
}

INLINE Wide wide_quotient(float a, float b) {
  float quotient = rounded_product(a, 1 / b);
  return complex(quotient, exact_fma(-quotient, b, a) / b);
}

/* Writes `length` coefficients and then zeros, `n_values` in all. u is 1 at n = `period`. */
KERNEL void fill_window(uint first_block, GLOBAL float *window, uint n_values, uint length,
                        uint period, GLOBAL const Wide *terms, uint n_terms, uint is_kaiser) {
  uint n = global_item(first_block);
  if (n >= n_values)
    return;
  if (n >= length) {
    window[n] = 0;
    return;
  }

  Wide u = wide_quotient((int)(2 * n - period), period);
  Wide x = is_kaiser ? wide_multiply(wide_quotient(2 * n, period),
                                     wide_quotient(2 * (period - n), period))
                     : wide_multiply(u, u);
  Wide sum = complex(0, 0);
  for (uint k = n_terms; k > 0; k--)
    sum = wide_add(wide_multiply(sum, x), terms[k - 1]);
  window[n] = sum.x + sum.y;
}
