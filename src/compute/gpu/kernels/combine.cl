/* Combines the rows of each group's segments into one. Group g has the rows from table[first_group
 * + g] up to the next entry. Each output value has `n_parts` work-items, which each take every
 * n_parts-th row; the first of them then combines their totals.
 *
 * The rows lie `pitch` apart. Of each, `row_length` values are taken, from value `from` on: first
 * `n_maxima` maxima, and then sums. The output starts at value `to`. */
KERNEL void combine_rows(uint first_block, GLOBAL const float *restrict rows,
                         GLOBAL float *restrict out, uint n_values, uint row_length,
                         GLOBAL const uint *restrict table, uint first_group, uint n_parts,
                         uint n_maxima, uint pitch, uint from, uint to) {
  LOCAL_ARRAY(float, part_totals, BLOCK_ITEMS);
  const uint rows_at_once = 8; /* so that several loads are in flight */
  uint width = BLOCK_ITEMS / max(n_parts, 1u);
  uint part = local_item() / width;
  uint value = block_number(first_block) * width + local_item() % width;
  uint keep_largest = value % max(row_length, 1u) < n_maxima;

  float total = 0, lost = 0;
  if (value < n_values) {
    uint group = first_group + value / row_length, end = table[group + 1];
    GLOBAL const float *bin = rows + from + value % row_length;
    for (uint first = table[group] + part; first < end; first += rows_at_once * n_parts) {
      float subtotal = 0;
      UNROLL
      for (uint i = 0; i < rows_at_once; i++) {
        uint row = first + i * n_parts;
        subtotal = combine(subtotal, row < end ? bin[row * pitch] : 0, keep_largest);
      }
      if (keep_largest)
        total = fmax(total, subtotal);
      else
        add_carefully(&total, &lost, subtotal);
    }
  }
  part_totals[local_item()] = total;
  block_barrier();

  if (part == 0 && value < n_values) {
    for (uint other = 1; other < n_parts; other++)
      total = combine(total, part_totals[local_item() + other * width], keep_largest);
    out[to + value] = total;
  }
}
