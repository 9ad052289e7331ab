/* tuned-power.cl for a frame of N = FOLDS·LENGTH points, which no block holds. The bins
 * r + FOLDS·j of its DFT are the short DFT of the frame folded up:
 *
 *   y[n] = exp(−2πi·nr/N) · Σ x[n + q·LENGTH] · exp(−2πi·qr/FOLDS), over q below FOLDS.
 *
 * So each block takes one residue r of one segment, and folds as it loads. Powers need no exchange
 * between blocks, which each write their own bins of the segment's row.
 *
 * Bin k of a real frame mirrors bin N − k. Residues 0 and FOLDS/2 hold their own mirror images, and
 * take frames IN_PAIRS. Any other r mirrors FOLDS − r, so it takes one frame at a step and serves
 * for both. A kernel has N_RESIDUES of one kind.
 *
 * The host lists in FOLD_ROOTS the FOLDS roots of 1, and then, for each of the kernel's residues,
 * exp(−2πi·nr/N) for the offset n of each of POINTS slots. */

#define SIZE (FOLDS * LENGTH)
#define N_BINS (SIZE / 2 + 1)
#define SEPARATES_PAIRS (IN_PAIRS && KEEP_LARGEST)
#define BINS_EACH ((LENGTH / 2 + ITEMS) / ITEMS)
#define FOR_EACH_BIN(i) UNROLL for (uint i = 0; i < BINS_EACH; i++)

CONSTANT float fold_root_parts[] = {FOLD_ROOTS};

INLINE float2 fold_root(uint index) {
  return complex(fold_root_parts[2 * index], fold_root_parts[2 * index + 1]);
}

INLINE uint residue_of(uint which) {
  return IN_PAIRS ? which * (FOLDS / 2) : which + 1;
}

/* Adds sample·weight·exp(−2πi·k/FOLDS), with no more arithmetic than that root needs. */
INLINE float2 add_turned(float2 sum, float sample, float weight, uint k) {
  if (k == 0 || 2 * k == FOLDS)
    return complex(fma(k == 0 ? sample : -sample, weight, sum.x), sum.y);
  if (4 * k == FOLDS || 4 * k == 3 * FOLDS)
    return complex(sum.x, fma(4 * k == FOLDS ? -sample : sample, weight, sum.y));
  return add_scaled(sum, fold_root(k), sample * weight);
}

/* `which` must be a constant. A work-item that lacks a butterfly loads the last one's points, since
 * a condition would keep the loads from being in flight together. */
INLINE void load_folded(float2 *x, GLOBAL const float *a, GLOBAL const float *b,
                        GLOBAL const float *window, Place place, uint which, float2 item_root) {
  const uint residue = residue_of(which);
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    uint most = LENGTH / FIRST_RADIX - 1 - slot / FIRST_RADIX * ITEMS;
    uint item = most < ITEMS - 1 ? min(place.item, most) : place.item;
    float2 sum = complex(0, 0);
    UNROLL
    for (uint q = 0; q < FOLDS; q++) {
      uint n = offset_of(slot, FIRST_RADIX) + q * LENGTH, k = q * residue % FOLDS;
      float sample = (a + item)[n], weight = (window + item)[n];
      sum = IN_PAIRS ? add_scaled(sum, complex(sample, (b + item)[n]), k == 0 ? weight : -weight)
                     : add_turned(sum, sample, weight, k);
    }
    x[slot] = residue == 0
                  ? sum
                  : multiply(multiply(sum, fold_root(FOLDS + which * POINTS + slot)), item_root);
  }
}

/* Prefetches a frame from sample `first` on. */
INLINE void fetch_frame_ahead(GLOBAL const float *frame, uint first, Place place) {
  const uint stride = 32;
  UNROLL
  for (uint start = 0; start < SIZE; start += stride * ITEMS) {
    uint n = start + stride * place.item;
    if (n < SIZE && n + stride > first)
      fetch_ahead(frame + n);
  }
}

/* Of the short DFT's point j, for a residue that takes pairs. */
INLINE uint folded_mirror_of(uint j, uint residue) {
  return residue == 0 ? mirror_of(j, LENGTH) : LENGTH - 1 - j;
}

KERNEL void folded_power(uint first_block, GLOBAL const float *restrict samples,
                         GLOBAL float *restrict rows, uint n_segments,
                         GLOBAL const float2 *restrict twiddles, GLOBAL const uint *restrict starts,
                         uint hop, GLOBAL const float *restrict window) {
  LOCAL_ARRAY(float2, tile, PITCH);
  uint segment = block_number(first_block) / N_RESIDUES;
  if (segment >= n_segments)
    return;
  uint which = block_number(first_block) % N_RESIDUES, residue = residue_of(which);
  Place place = {0, local_item()};
  float2 item_root = unit_root(place.item * residue, SIZE);

  float2 x[POINTS];
  float totals[SEPARATES_PAIRS ? BINS_EACH : POINTS] = {0};
  float sums[SEPARATES_PAIRS ? BINS_EACH : POINTS] = {0};
  for (uint frame = starts[segment], end = starts[segment + 1]; frame < end; frame += 1 + IN_PAIRS) {
    GLOBAL const float *a = samples + frame * hop;
    GLOBAL const float *b = frame + 1 < end ? a + hop : window + SIZE;
    uint zero = opaque_zero(frame);
    Tables tables = {twiddles + zero, twiddles, twiddles, LENGTH};
    UNROLL
    for (uint each = 0; each < N_RESIDUES; each++)
      if (which == each)
        load_folded(x, a, b, window + zero, place, each, item_root);
    if (frame + 1 + 2 * IN_PAIRS < end)
      fetch_frame_ahead(a + (1 + 2 * IN_PAIRS) * hop, IN_PAIRS ? 0 : SIZE - min(hop, (uint)SIZE),
                        place);
    run_stages(x, tile, true, place, place, tables);

#if SEPARATES_PAIRS
    put_in_tile(x, tile, place);
    FOR_EACH_BIN(i) {
      uint j = place.item + i * ITEMS;
      if (residue + FOLDS * j <= SIZE / 2) {
        float2 z = *in_tile(tile, place, j, 0, 1);
        float2 mirror = *in_tile(tile, place, folded_mirror_of(j, residue), 0, 1);
        totals[i] = fmax(totals[i], power_of_pair(z, mirror, true));
        if (ADDS_SUMS)
          sums[i] += power_of_pair(z, mirror, false);
      }
    }
#else
    FOR_EACH_SLOT(slot, LAST_RADIX) {
      totals[slot] = KEEP_LARGEST
                         ? fmax(totals[slot], power_of(x[slot]))
                         : fma(x[slot].x, x[slot].x, fma(x[slot].y, x[slot].y, totals[slot]));
      if (ADDS_SUMS)
        sums[slot] += power_of(x[slot]);
    }
#endif
  }

  GLOBAL float *row = rows + segment * (1 + ADDS_SUMS) * N_BINS;
#if IN_PAIRS
#if !SEPARATES_PAIRS
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    x[slot] = complex(0.5f * totals[slot], 0);
  }
  put_in_tile(x, tile, place);
#endif
  FOR_EACH_BIN(i) {
    uint j = place.item + i * ITEMS;
    if (residue + FOLDS * j <= SIZE / 2)
      row[residue + FOLDS * j] =
          SEPARATES_PAIRS ? totals[i]
                          : in_tile(tile, place, j, 0, 1)->x +
                                in_tile(tile, place, folded_mirror_of(j, residue), 0, 1)->x;
    if (ADDS_SUMS && residue + FOLDS * j <= SIZE / 2)
      row[N_BINS + residue + FOLDS * j] = sums[i];
  }
#else
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    uint k = residue + FOLDS * (place.item + offset_of(slot, LAST_RADIX));
    if (is_used(place, slot, LAST_RADIX))
      row[min(k, SIZE - k)] = totals[slot];
    if (ADDS_SUMS && is_used(place, slot, LAST_RADIX))
      row[N_BINS + min(k, SIZE - k)] = sums[slot];
  }
#endif
}
