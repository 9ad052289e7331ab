/* The radix-4 FFT, which follows radix2.cl. A butterfly joins four transforms, so there are half as
 * many stages, and those that stay within TILE points run in local memory. */

typedef struct {
  float2 at[4];
} Quartet;

/* Bit reversal leaves the four transforms in the order 0, 2, 1, 3, since it also swaps the two bits
 * of each base-4 digit. */
INLINE Quartet butterfly4(Quartet x, uint k, uint span, float sign) {
  float2 a = x.at[0];
  float2 b = multiply(x.at[2], conjugate_if(unit_root(k, 4 * span), sign));
  float2 c = multiply(x.at[1], conjugate_if(unit_root(2 * k, 4 * span), sign));
  float2 d = multiply(x.at[3], conjugate_if(unit_root(3 * k, 4 * span), sign));
  float2 turned = scaled(times_minus_i(subtract(b, d)), sign);
  Quartet y = {{add(add(a, c), add(b, d)), add(subtract(a, c), turned),
                subtract(add(a, c), add(b, d)), subtract(subtract(a, c), turned)}};
  return y;
}

/* A macro, because in OpenCL no function takes both local and global pointers. A butterfly writes
 * only the four points that it read, so those of one stage cannot race. */
#define JOIN_FOUR(data, butterfly, span, sign)                                                     \
  do {                                                                                             \
    uint k = (butterfly) & (span - 1), top = 4 * (butterfly - k) + k;                              \
    Quartet x = {{data[top], data[top + span], data[top + 2 * span], data[top + 3 * span]}};       \
    Quartet y = butterfly4(x, k, span, sign);                                                      \
    for (uint i = 0; i < 4; i++)                                                                   \
      data[top + i * span] = y.at[i];                                                              \
  } while (0)

/* Reorders a tile and joins its points into transforms of `end_span`. When log2 N is odd,
 * `first_span` is 2 and one radix-2 stage comes first. */
KERNEL void radix4_tile(uint first_block, GLOBAL const float2 *in, GLOBAL float2 *out,
                        uint n_points, uint size, uint first_span, uint end_span, float sign,
                        float scale) {
  LOCAL_ARRAY(float2, tile, TILE);
  uint start = block_number(first_block) * TILE;

  for (uint i = 2 * local_item(); i < TILE; i += 2 * BLOCK_ITEMS) {
    float2 a = start + i < n_points ? in[bit_reversed(start + i, size)] : complex(0, 0);
    float2 b = start + i + 1 < n_points ? in[bit_reversed(start + i + 1, size)] : complex(0, 0);
    tile[i] = first_span == 2 ? add(a, b) : a;
    tile[i + 1] = first_span == 2 ? subtract(a, b) : b;
  }
  block_barrier();

  for (uint span = first_span; span < end_span; span *= 4) {
    for (uint butterfly = local_item(); butterfly < TILE / 4; butterfly += BLOCK_ITEMS)
      JOIN_FOUR(tile, butterfly, span, sign);
    block_barrier();
  }

  for (uint i = local_item(); i < TILE && start + i < n_points; i += BLOCK_ITEMS)
    out[start + i] = scaled(tile[i], scale);
}

/* A stage too wide for a tile. */
KERNEL void radix4_stage(uint first_block, GLOBAL float2 *data, uint n_points, uint span,
                         float sign) {
  uint butterfly = global_item(first_block);
  if (butterfly < n_points / 4)
    JOIN_FOUR(data, butterfly, span, sign);
}
