/* One pass over global memory of a complex transform. If COLUMNS is 1, it is the only pass.
 *
 * A transform too long for a block is Stockham's FFT on two levels: each pass is a stage of radix
 * LENGTH, whose butterfly is the FFT of block.cl. The points form a matrix of LENGTH rows and
 * COLUMNS columns, and each such FFT takes a column. The earlier passes have made transforms of
 * SPAN points. The inverse has sign −1, and conjugates on the way in and out. */

/* HALVED is for a transform of twice the length that a block holds. Its first pass would be radix
 * 2, only sums and differences, so it is done while loading. Two neighbouring blocks each read all
 * the points, the second from the cache; one keeps the sums and the other the differences. */
INLINE float2 load_point(GLOBAL const float2 *in, uint column, uint length, Place place,
                         uint offset, float sign) {
  GLOBAL const float2 *start = in + column / COLUMNS * COLUMNS * length;
  if (HALVED) {
    GLOBAL const float2 *point = start + place.item + offset;
    return conjugate_if(add_scaled(point[0], point[LENGTH], column % 2 ? -1 : 1), sign);
  }
  float2 point = (start + (column % COLUMNS + place.item * COLUMNS))[offset * COLUMNS];
  return SPAN == 1 ? conjugate_if(point, sign) : point;
}

KERNEL void tuned_pass(uint first_block, GLOBAL const float2 *restrict in,
                       GLOBAL float2 *restrict out, uint n_columns,
                       GLOBAL const float2 *restrict twiddles, GLOBAL const float2 *restrict chirp,
                       GLOBAL const float2 *restrict filter, uint size, float sign, float scale) {
  LOCAL_ARRAY(float2, tile, FFTS * PITCH);
  if (n_columns == 0)
    return;
  const uint length = BLUESTEIN ? size : LENGTH;
  Tables tables = {twiddles, chirp, filter, size};
  Place entry = COLUMNS > 1 ? place_across_rows() : place_along_rows();
  Place place = SPAN == 1 && LENGTH > FIRST_RADIX ? place_along_rows() : entry;

  /* Work-items past the end repeat the last column, since they must reach every barrier. */
  uint column = min(block_number(first_block) * FFTS + entry.fft, n_columns - 1);
  float2 x[POINTS];
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    x[slot] = is_signal(entry, slot, FIRST_RADIX, tables)
                  ? load_point(in, column, length, entry, offset_of(slot, FIRST_RADIX), sign)
                  : complex(0, 0);
  }
#if SPAN > 1
  if (!HALVED || column % 2 == 1) {
    FOR_EACH_SLOT(slot, FIRST_RADIX) {
      uint row = entry.item + offset_of(slot, FIRST_RADIX);
      x[slot] = multiply(x[slot], unit_root(row * (column % SPAN), SPAN * LENGTH));
    }
  }
#endif

  transform(x, tile, false, entry, place, tables);

  column = block_number(first_block) * FFTS + place.fft;
  GLOBAL float2 *to = out + (column / SPAN * SPAN * length + column % SPAN + place.item * SPAN);
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    if (column < n_columns && is_signal(place, slot, LAST_RADIX, tables))
      to[offset_of(slot, LAST_RADIX) * SPAN] =
          SPAN == COLUMNS ? complex(x[slot].x * scale, x[slot].y * (scale * sign)) : x[slot];
  }
}
