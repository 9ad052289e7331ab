/* The kernels before and after a method, for samples that stay on the device. A sample has WIDTH
 * bytes, and a work-item takes EACH of them, so that several loads are in flight. */

INLINE float load_sample(GLOBAL const unsigned char *page, uint n) {
#if WIDTH == 2
  return ((GLOBAL const short *)page)[n] * (1.0f / 32768);
#elif WIDTH == 3
  GLOBAL const unsigned char *bytes = page + 3 * n;
  return (bytes[0] + 256 * bytes[1] + 65536 * (signed char)bytes[2]) * (1.0f / 8388608);
#else
  return ((GLOBAL const float *)page)[n];
#endif
}

/* Makes floats of `count` samples of a page, mixed as a TwResidentSignal says. */
KERNEL void unpack(uint first_block, GLOBAL const unsigned char *restrict page,
                   GLOBAL float *restrict out, uint count, uint from, uint to, uint channel_length,
                   float next_weight) {
  uint first = block_number(first_block) * BLOCK_ITEMS * EACH + local_item();
  if (first >= count)
    return;
  float values[EACH];
  UNROLL
  for (uint i = 0; i < EACH; i++)
    values[i] = load_sample(page, from + min(first + i * BLOCK_ITEMS, count - 1));
  if (next_weight != 0) {
    UNROLL
    for (uint i = 0; i < EACH; i++) {
      uint n = from + channel_length + min(first + i * BLOCK_ITEMS, count - 1);
      values[i] = 0.5f * values[i] + next_weight * load_sample(page, n);
    }
  }
  UNROLL
  for (uint i = 0; i < EACH; i++)
    if (first + i * BLOCK_ITEMS < count)
      out[to + first + i * BLOCK_ITEMS] = values[i];
}

/* Makes rows of levels from rows of powers, which lie `pitch` apart, as TwCells says. The edges
 * are in the table from `first_edge` on, and the weights follow them. */
KERNEL void find_levels(uint first_block, GLOBAL const float *restrict rows,
                        GLOBAL float *restrict levels, uint n_values, uint pitch, uint n_cells,
                        GLOBAL const uint *restrict table, uint first_edge, float gain_db,
                        float floor_db) {
  uint value = global_item(first_block);
  if (value >= n_values)
    return;
  GLOBAL const uint *edges = table + first_edge + value % n_cells;
  GLOBAL const float *weights = (GLOBAL const float *)(table + first_edge + n_cells + 1);
  GLOBAL const float *powers = rows + value / n_cells * pitch;
  float highest = 0;
  for (uint bin = edges[0]; bin < edges[1]; bin++)
    highest = fmax(highest, powers[bin] * weights[bin]);
  levels[value] = highest > 0 ? fmax(gain_db + 10 * log10(highest), floor_db) : floor_db;
}
