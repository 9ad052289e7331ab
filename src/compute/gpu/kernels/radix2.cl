/* The Cooley-Tukey FFT as textbooks draw it: put the input in bit-reversed order, then join
 * transforms of 1 point into transforms of 2, those into transforms of 4, and so on up to N.
 *
 * Each stage is a launch of its own. A barrier holds only the work-items of one block, and a stage
 * reads what other blocks wrote in the stage before. */

/* Where `point` of a batch comes from: its own transform, with the index's bits reversed. */
INLINE uint bit_reversed(uint point, uint size) {
  uint reversed = 0;
  for (uint bit = 1; bit < size; bit *= 2)
    reversed = 2 * reversed + ((point & bit) != 0);
  return (point & ~(size - 1)) + reversed;
}

/* One work-item a point. The inverse has scale 1/N. */
KERNEL void reorder(uint first_block, GLOBAL const float2 *in, GLOBAL float2 *out, uint n_points,
                    uint size, float scale) {
  uint point = global_item(first_block);
  if (point < n_points)
    out[point] = scaled(in[bit_reversed(point, size)], scale);
}

/* Joins neighbouring transforms of `span` points, one work-item a butterfly. The inverse has
 * sign −1. */
KERNEL void radix2_stage(uint first_block, GLOBAL float2 *data, uint n_points, uint span,
                         float sign) {
  uint butterfly = global_item(first_block);
  if (butterfly >= n_points / 2)
    return;
  uint k = butterfly % span;
  uint top = 2 * (butterfly - k) + k, bottom = top + span;

  float2 twiddle = conjugate_if(unit_root(k, 2 * span), sign);
  float2 even = data[top], odd = multiply(data[bottom], twiddle);
  data[top] = add(even, odd);
  data[bottom] = subtract(even, odd);
}
