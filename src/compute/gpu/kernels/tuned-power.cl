/* Framing, window, transform, power and the sum or maximum in one kernel. Each of a block's FFTS
 * transforms works through one segment, a pair of frames at a step, with its totals in registers.
 * pairs.cl explains pairs and segments.
 *
 * A maximum needs each frame's own power, so it SEPARATES_PAIRS at every step. A sum need not:
 * |A[k]|² + |B[k]|² = (|Z[k]|² + |Z[N − k]|²) / 2, so it totals |Z|² and adds bins k and N − k
 * once, at the end. */

#define BINS_EACH (((BLUESTEIN ? LENGTH / 2 + 1 : LENGTH) / 2 + ITEMS) / ITEMS)
#define FOR_EACH_BIN(i) UNROLL for (uint i = 0; i < BINS_EACH; i++)

/* Every work-item must reach every barrier, so all take as many steps as the block's longest
 * segment needs. */
INLINE uint longest_segment(GLOBAL const uint *starts, uint first, uint n_segments) {
  uint longest = 0;
  for (uint segment = first; segment < min(first + FFTS, n_segments); segment++)
    longest = max(longest, starts[segment + 1] - starts[segment]);
  return longest;
}

INLINE void load_pair(float2 *x, GLOBAL const float *a, GLOBAL const float *b,
                      GLOBAL const float *window, Place place, Tables tables) {
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    uint n = offset_of(slot, FIRST_RADIX);
    x[slot] = is_signal(place, slot, FIRST_RADIX, tables) ? scaled(complex(a[n], b[n]), window[n])
                                                          : complex(0, 0);
  }
}

/* Prefetches the second frame of the next pair. At the usual overlaps it holds all the new
 * samples. */
INLINE void fetch_frame_ahead(GLOBAL const float *frame, uint length, Place place) {
  const uint stride = 16;
  UNROLL
  for (uint n = 0; n < LENGTH; n += stride * ITEMS)
    if (n + stride * place.item < length)
      fetch_ahead(frame + n + stride * place.item);
}

/* The window is followed by `size` zeros, which stand in for the frames that a segment lacks. */
KERNEL void tuned_power(uint first_block, GLOBAL const float *restrict samples,
                        GLOBAL float *restrict rows, uint n_segments,
                        GLOBAL const float2 *restrict twiddles, GLOBAL const float2 *restrict chirp,
                        GLOBAL const float2 *restrict filter, uint size,
                        GLOBAL const uint *restrict starts, uint hop,
                        GLOBAL const float *restrict window) {
  LOCAL_ARRAY(float2, tile, FFTS * PITCH);
  const uint length = BLUESTEIN ? size : LENGTH, n_bins = length / 2 + 1;
  Place place = place_along_rows();
  uint first_segment = block_number(first_block) * FFTS, segment = first_segment + place.fft;
  uint longest = longest_segment(starts, first_segment, n_segments);
  uint frame = segment < n_segments ? starts[segment] : 0;
  uint end = segment < n_segments ? starts[segment + 1] : 0;

  float2 x[POINTS];
  float totals[SEPARATES_PAIRS ? BINS_EACH : POINTS] = {0}, sums[BINS_EACH] = {0};
  for (uint done = 0; done < longest; done += 2, frame += 2) {
    GLOBAL const float *a = frame < end ? samples + frame * hop : window + length;
    GLOBAL const float *b = frame + 1 < end ? a + hop : window + length;
    uint zero = opaque_zero(done);
    Tables tables = {twiddles + zero, chirp + zero, filter + zero, size};
    load_pair(x, a + place.item, b + place.item, window + place.item + (KEEPS_WINDOW ? 0 : zero),
              place, tables);
    if (frame + 3 < end)
      fetch_frame_ahead(b + 2 * hop, length, place);
    transform(x, tile, true, place, place, tables);

#if SEPARATES_PAIRS
    put_in_tile(x, tile, place);
    FOR_EACH_BIN(i) {
      uint k = place.item + i * ITEMS;
      if (k < n_bins) {
        float2 z = *in_tile(tile, place, k, 0, 1);
        float2 mirror = *in_tile(tile, place, mirror_of(k, length), 0, 1);
        totals[i] = combine(totals[i], power_of_pair(z, mirror, KEEP_LARGEST), KEEP_LARGEST);
        if (ADDS_SUMS)
          sums[i] += power_of_pair(z, mirror, false);
      }
    }
#else
    FOR_EACH_SLOT(slot, LAST_RADIX) {
      totals[slot] = fma(x[slot].x, x[slot].x, fma(x[slot].y, x[slot].y, totals[slot]));
    }
#endif
  }

#if !SEPARATES_PAIRS
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    x[slot] = complex(0.5f * totals[slot], 0);
  }
  put_in_tile(x, tile, place);
#endif
  FOR_EACH_BIN(i) {
    uint k = place.item + i * ITEMS;
    if (k < n_bins && segment < n_segments) {
      uint bin = segment * (1 + ADDS_SUMS) * n_bins + k;
      rows[bin] = SEPARATES_PAIRS ? totals[i]
                                  : in_tile(tile, place, k, 0, 1)->x +
                                        in_tile(tile, place, mirror_of(k, length), 0, 1)->x;
      if (ADDS_SUMS)
        rows[bin + n_bins] = sums[i];
    }
  }
}
