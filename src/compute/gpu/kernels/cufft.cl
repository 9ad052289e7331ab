/* The kernels before and after cuFFT when it computes a spectrum. Each moves its data once, in
 * whole cache lines, with several loads in flight, so that we compare with cuFFT at its best. */

#define EACH 8

KERNEL void window_frames(uint first_block, GLOBAL const float *restrict samples,
                          GLOBAL float *restrict frames, uint n_values, uint hop,
                          GLOBAL const float *restrict window) {
  uint first = block_number(first_block) * BLOCK_ITEMS * EACH + local_item();
  float values[EACH];
  UNROLL
  for (uint i = 0; i < EACH; i++) {
    uint value = first + i * BLOCK_ITEMS, n = value % SIZE;
    values[i] = value < n_values ? samples[value / SIZE * hop + n] * window[n] : 0;
  }
  UNROLL
  for (uint i = 0; i < EACH; i++)
    if (first + i * BLOCK_ITEMS < n_values)
      frames[first + i * BLOCK_ITEMS] = values[i];
}

KERNEL void segment_powers(uint first_block, GLOBAL const float2 *restrict spectra,
                           GLOBAL float *restrict rows, uint n_values,
                           GLOBAL const uint *restrict starts, uint keep_largest) {
  const uint n_bins = SIZE / 2 + 1;
  uint value = global_item(first_block);
  if (value >= n_values)
    return;
  uint end = starts[value / n_bins + 1];
  float total = 0;
  for (uint first = starts[value / n_bins]; first < end; first += EACH) {
    float2 bins[EACH];
    UNROLL
    for (uint i = 0; i < EACH; i++)
      bins[i] = first + i < end ? spectra[(first + i) * n_bins + value % n_bins] : complex(0, 0);
    UNROLL
    for (uint i = 0; i < EACH; i++)
      total = combine(total, power_of(bins[i]), keep_largest);
  }
  rows[value] = total;
}

/* cuFFT leaves the inverse unscaled. */
KERNEL void divide_by_size(uint first_block, GLOBAL float2 *data, uint n_points) {
  uint point = global_item(first_block);
  if (point < n_points)
    data[point] = scaled(data[point], 1.0f / SIZE);
}
