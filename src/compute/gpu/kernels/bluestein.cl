/* Bluestein's algorithm turns a DFT of any size into a convolution, which FFTs of a convenient
 * length compute. With the chirp c[n] = exp(−πi·n²/N), Y[k] = c[k]·Σ (x[n]·c[n])·conj(c[k − n]). */

/* Writes the chirp, and its conjugate wrapped round `length` points, whose DFT is the filter. */
KERNEL void fill_chirp(uint first_block, GLOBAL float2 *chirp, GLOBAL float2 *wrapped, uint length,
                       uint size) {
  uint point = global_item(first_block);
  if (point >= length)
    return;
  uint n = min(point, length - point);
  float2 c = n < size ? unit_root((ulong)n * n % (2 * size), 2 * size) : complex(0, 0);
  if (point < size)
    chirp[point] = c;
  wrapped[point] = conjugate(c);
}

/* The filter also carries the 1/length of the inverse FFT. */
KERNEL void keep_filter(uint first_block, GLOBAL const float2 *spectrum, GLOBAL float2 *filter,
                        uint length) {
  uint k = global_item(first_block);
  if (k < length)
    filter[k] = complex(spectrum[k].x / length, spectrum[k].y / length);
}

/* Multiplies each transform by `factors`, padding or cutting it from `in_length` to `out_length`.
 * A sign of −1 conjugates on the way in or out. */
KERNEL void modulate(uint first_block, GLOBAL const float2 *in, GLOBAL float2 *out, uint n_points,
                     uint in_length, uint out_length, GLOBAL const float2 *factors, float in_sign,
                     float out_sign, float scale) {
  uint point = global_item(first_block);
  if (point >= n_points)
    return;
  uint n = point % out_length;
  float2 product = complex(0, 0);
  if (n < in_length)
    product = multiply(conjugate_if(in[point / out_length * in_length + n], in_sign), factors[n]);
  out[point] = scaled(conjugate_if(product, out_sign), scale);
}
