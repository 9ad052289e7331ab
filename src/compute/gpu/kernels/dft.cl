/* The DFT as it is defined: Y[k] = Σ x[n]·exp(−2πi·nk/N). One work-item computes one Y[k]. */

KERNEL void fill_roots(uint first_block, GLOBAL float2 *roots, uint size) {
  uint k = global_item(first_block);
  if (k < size)
    roots[k] = unit_root(k, size);
}

/* Adds the terms from `first_n` up to `end_n`. A long sum takes several launches, since a display
 * driver kills a kernel that runs for seconds. The inverse has sign −1 and scale 1/N. */
KERNEL void dft(uint first_block, GLOBAL const float2 *in, GLOBAL float2 *out, uint n_points,
                GLOBAL const float2 *roots, uint size, uint first_n, uint end_n, float sign,
                float scale) {
  uint point = global_item(first_block);
  if (point >= n_points)
    return;
  uint k = point % size;
  GLOBAL const float2 *x = in + (point - k);

  float re = 0, im = 0, lost_re = 0, lost_im = 0;
  uint nk = (ulong)first_n * k % size; /* the roots repeat, so n·k is kept modulo N */
  for (uint n = first_n; n < end_n; n++) {
    float2 term = multiply(x[n], conjugate_if(roots[nk], sign));
    add_carefully(&re, &lost_re, term.x);
    add_carefully(&im, &lost_im, term.y);
    nk = nk + k < size ? nk + k : nk + k - size;
  }

  float2 sum = scaled(complex(re, im), scale);
  out[point] = first_n == 0 ? sum : add(out[point], sum);
}
