/* What a device can do at most: the roofs of a roofline. */

KERNEL void copy(uint first_block, GLOBAL const float4 *from, GLOBAL float4 *to, uint count) {
  uint item = global_item(first_block);
  if (item < count)
    to[item] = from[item];
}

/* 64 chains that do not wait for each other. */
KERNEL void multiply_add(uint first_block, GLOBAL const float *unused, GLOBAL float *sums,
                         uint n_rounds) {
  if (n_rounds == 0)
    return;
  float x[64], sum = 0;
  UNROLL
  for (int i = 0; i < 64; i++)
    x[i] = local_item() + i;
  for (uint round = 0; round < n_rounds; round += 4) {
    UNROLL
    for (int i = 0; i < 256; i++)
      x[i % 64] = x[i % 64] * 0.75f + 1.0f;
  }
  UNROLL
  for (int i = 0; i < 64; i++)
    sum += x[i];
  sums[global_item(first_block)] = sum;
}
