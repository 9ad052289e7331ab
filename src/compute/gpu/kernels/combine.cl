/* Combines the rows of each group's segments into one. Group g has the rows from
 * table[first_group + g] up to the next entry. `n_shares` work-items share each value. */
KERNEL void combine_rows(uint first_block, GLOBAL const float *restrict rows,
                         GLOBAL float *restrict out, uint n_values, uint n_bins,
                         GLOBAL const uint *restrict table, uint first_group, uint n_shares,
                         uint keep_largest) {
  LOCAL_ARRAY(float, shares, BLOCK_ITEMS);
  const uint rows_at_once = 8; /* so that several loads are in flight */
  uint width = BLOCK_ITEMS / max(n_shares, 1u);
  uint share = local_item() / width;
  uint value = block_number(first_block) * width + local_item() % width;

  float total = 0, lost = 0;
  if (value < n_values) {
    uint group = first_group + value / n_bins, end = table[group + 1];
    GLOBAL const float *bin = rows + value % n_bins;
    for (uint first = table[group] + share; first < end; first += rows_at_once * n_shares) {
      float part = 0;
      UNROLL
      for (uint i = 0; i < rows_at_once; i++) {
        uint row = first + i * n_shares;
        part = combine(part, row < end ? bin[row * n_bins] : 0, keep_largest);
      }
      if (keep_largest)
        total = fmax(total, part);
      else
        add_carefully(&total, &lost, part);
    }
  }
  shares[local_item()] = total;
  block_barrier();

  if (share == 0 && value < n_values) {
    for (uint other = 1; other < n_shares; other++)
      total = combine(total, shares[local_item() + other * width], keep_largest);
    out[value] = total;
  }
}
