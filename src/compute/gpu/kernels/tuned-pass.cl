/* One pass over memory of a complex transform, which is all of it if COLUMNS is 1.
 *
 * A longer transform is Stockham's FFT again, with a block's whole FFT as its butterfly. Its points
 * are LENGTH rows of COLUMNS, each lane takes a column, and the passes before this one have made
 * transforms of SPAN points. A sign of −1 conjugates on the way in or out, for the inverse. */
KERNEL void tuned_pass(uint first_block, GLOBAL const float2 *restrict in,
                       GLOBAL float2 *restrict out, uint n_columns,
                       GLOBAL const float2 *restrict twiddles, GLOBAL const float2 *restrict chirp,
                       GLOBAL const float2 *restrict filter, uint size, float in_sign,
                       float out_sign, float scale, uint in_offset, uint out_offset) {
  LOCAL_ARRAY(float2, tile, LANES * PITCH);
  const uint length = BLUESTEIN ? size : LENGTH;
  Tables tables = {twiddles, chirp, filter, size};
  Place entry = COLUMNS > 1 ? place_across_rows() : place_along_rows();
  Place place = SPAN == 1 && LENGTH > FIRST_RADIX ? place_along_rows() : entry;
  float2 x[POINTS];
  in += in_offset;
  out += out_offset;
  if (n_columns == 0)
    return;

  uint column = min(block_number(first_block) * LANES + entry.lane, n_columns - 1);
  GLOBAL const float2 *from =
      in + (column / COLUMNS * COLUMNS * length + column % COLUMNS + entry.item * COLUMNS);
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    x[slot] = is_signal(entry, slot, FIRST_RADIX, tables)
                  ? from[offset_of(slot, FIRST_RADIX) * COLUMNS]
                  : complex(0, 0);
  }
#if AHEAD
  {
    uint next = column + AHEAD * LANES;
    GLOBAL const float2 *soon =
        in + (next / COLUMNS * COLUMNS * length + next % COLUMNS + entry.item * COLUMNS);
    if (next < n_columns && local_item() % 4 == 0)
      FOR_EACH_SLOT(slot, FIRST_RADIX) {
        if (is_signal(entry, slot, FIRST_RADIX, tables))
          fetch_ahead(soon + offset_of(slot, FIRST_RADIX) * COLUMNS);
      }
  }
#endif
#if SPAN > 1 && PASS_DERIVE
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    uint low = slot % FIRST_RADIX % 4;
    uint row = entry.item + offset_of(slot - low, FIRST_RADIX);
    float2 w = unit_root(row * (column % SPAN), SPAN * LENGTH);
    if (low > 0)
      w = multiply(w, unit_root(offset_of(low, FIRST_RADIX) * (column % SPAN), SPAN * LENGTH));
    x[slot] = multiply(x[slot], w);
  }
#else
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    uint row = entry.item + offset_of(slot, FIRST_RADIX);
    x[slot] = SPAN == 1 ? conjugate_if(x[slot], in_sign)
                        : multiply(x[slot], unit_root(row * (column % SPAN), SPAN * LENGTH));
  }
#endif

  transform(x, tile, false, entry, place, tables);

  column = block_number(first_block) * LANES + place.lane;
  if (column >= n_columns)
    return;
  GLOBAL float2 *to = out + (column / SPAN * SPAN * length + column % SPAN + place.item * SPAN);
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    if (is_signal(place, slot, LAST_RADIX, tables))
      to[offset_of(slot, LAST_RADIX) * SPAN] =
          SPAN == COLUMNS ? complex(x[slot].x * scale, x[slot].y * (scale * out_sign)) : x[slot];
  }
}
