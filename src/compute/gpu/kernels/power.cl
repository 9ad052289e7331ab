/* The kernels before and after a complex transform that make powers with it, where tuned-power.cl
 * cannot serve. Here a segment is one or two frames. */

KERNEL void window_pairs(uint first_block, GLOBAL const float *samples, GLOBAL float2 *pairs,
                         uint n_points, GLOBAL const uint *starts, uint hop,
                         GLOBAL const float *window, uint size) {
  uint point = global_item(first_block);
  if (point >= n_points)
    return;
  uint segment = point / size, n = point % size;
  GLOBAL const float *frame = samples + starts[segment] * hop;
  float partner = starts[segment + 1] - starts[segment] == 2 ? frame[hop + n] : 0;
  pairs[point] = scaled(complex(frame[n], partner), window[n]);
}

/* The first `n_maxima` values of a row are maxima, and the rest sums. */
KERNEL void pair_powers(uint first_block, GLOBAL const float2 *pairs, GLOBAL float *rows,
                        uint n_values, uint size, uint row_length, uint n_maxima) {
  uint value = global_item(first_block);
  if (value >= n_values)
    return;
  uint k = value % (size / 2 + 1);
  GLOBAL const float2 *z = pairs + value / row_length * size;
  rows[value] = power_of_pair(z[k], z[mirror_of(k, size)], value % row_length < n_maxima);
}
