/* Stockham's FFT within one block. The block does FFTS transforms of LENGTH points side by side.
 * Each has ITEMS work-items, which hold its points in registers, in an array x of at most POINTS
 * slots. Between stages they exchange points through the tile, an array in local memory.
 *
 * The host defines these sizes, and lists the stages in STAGES as FIRST_STAGE(…) and then
 * NEXT_STAGE(…) for each other one. Before the first stage and after the last, slot s of a
 * work-item holds the point numbered item + offset_of(s, radix), so neighbouring work-items read
 * and write neighbouring points of global memory. */

/* Which of the block's transforms a work-item helps with, and its number among those that do. */
typedef struct {
  uint fft, item;
} Place;

typedef struct {
  GLOBAL const float2 *twiddles;
  GLOBAL const float2 *chirp; /* these three serve only if BLUESTEIN is set */
  GLOBAL const float2 *filter;
  uint size;
} Tables;

/* Zero, since `small` is under 2^31, but the compiler cannot know that. Adding it to an address
 * makes the compiler load the value again. Without it, the compiler keeps whole tables in registers
 * from one use to the next, and runs out of them. */
INLINE uint opaque_zero(uint small) {
  return small >> 31;
}

/* Neighbouring work-items take the same transform, which suits one that is contiguous in memory. */
INLINE Place place_along_rows(void) {
  Place place = {local_item() / ITEMS, local_item() % ITEMS};
  return place;
}

/* Neighbouring work-items take neighbouring transforms, which suits the columns of a matrix. */
INLINE Place place_across_rows(void) {
  Place place = {local_item() % FFTS, local_item() / FFTS};
  return place;
}

INLINE uint butterflies_each(uint radix) {
  return (LENGTH / radix + ITEMS - 1) / ITEMS;
}

#define FOR_EACH_SLOT(slot, radix)                                                                 \
  UNROLL for (uint slot = 0; slot < butterflies_each(radix) * radix; slot++)

INLINE uint offset_of(uint slot, uint radix) {
  return slot / radix * ITEMS + slot % radix * (LENGTH / radix);
}

/* When the butterflies do not divide evenly, some work-items lack their last one. */
INLINE bool is_used(Place place, uint slot, uint radix) {
  uint first = slot / radix * ITEMS;
  return first + ITEMS <= LENGTH / radix || first + place.item < LENGTH / radix;
}

/* Whether a slot holds a point of the signal, which Bluestein's algorithm pads with zeros. */
INLINE bool is_signal(Place place, uint slot, uint radix, Tables tables) {
  uint offset = offset_of(slot, radix);
  return is_used(place, slot, radix) &&
         (!BLUESTEIN || (offset <= LENGTH / 2 && place.item + offset < tables.size));
}

/* A gap after every FIRST_RADIX points spreads the first stage's writes over the memory banks. */
INLINE uint padded(uint point) {
  return point + point / FIRST_RADIX * GAP;
}

/* The address of point `first` + n·stride of a transform. Where it can, it adds the multiple of n
 * last, which the compiler then turns into a constant offset. */
INLINE LOCAL float2 *in_tile(LOCAL float2 *tile, Place place, uint first, uint n, uint stride) {
  LOCAL float2 *row = tile + place.fft * PITCH;
  if (stride == 1 || stride % FIRST_RADIX == 0)
    return row + padded(first) + n * padded(stride);
  return row + padded(first + n * stride);
}

/* Writes a stage's results to the tile, which no one may still be reading, and waits until the
 * whole block has done so. */
INLINE void scatter(const float2 *x, LOCAL float2 *tile, Place place, uint radix, uint span) {
  FOR_EACH_SLOT(slot, radix) {
    uint number = place.item + slot / radix * ITEMS, k = number % span;
    if (is_used(place, slot, radix))
      *in_tile(tile, place, (number - k) * radix + k, slot % radix, span) = x[slot];
  }
  block_barrier();
}

/* Reads the next stage's points from the tile. */
INLINE void gather(float2 *x, LOCAL float2 *tile, Place place, uint radix) {
  FOR_EACH_SLOT(slot, radix) {
    uint number = place.item + slot / radix * ITEMS;
    x[slot] = is_used(place, slot, radix)
                  ? *in_tile(tile, place, number, slot % radix, LENGTH / radix)
                  : complex(0, 0);
  }
}

/* twiddles[n·span + k] is exp(−2πi·nk / (span·radix)). Where loads limit the speed,
 * DERIVES_TWIDDLES loads only a few and gets the rest as products of two. */
INLINE float2 twiddle(GLOBAL const float2 *twiddles, uint n, uint span) {
  uint low = n % 4, high = n - low;
  if (DERIVES_TWIDDLES && low > 0 && high > 0)
    return multiply(twiddles[low * span], twiddles[high * span]);
  return twiddles[n * span];
}

/* Joins transforms of `span` points, `radix` at a time. */
INLINE void stage(float2 *x, Place place, Tables tables, uint radix, uint inner, uint roots,
                  uint span) {
  UNROLL
  for (uint i = 0; i < butterflies_each(radix); i++) {
    uint k = (place.item + i * ITEMS) % span;
    UNROLL
    for (uint n = 1; n < radix; n++)
      if (span > 1)
        x[i * radix + n] = multiply(x[i * radix + n], twiddle(tables.twiddles + k, n, span));
    butterfly(x + i * radix, radix, inner, roots);
  }
}

/* A work-item has the place `entry` in the first stage, and `place` from then on. If the two
 * differ, the first exchange transposes the data at no extra cost. `is_tile_busy` says that other
 * work-items may still be reading the tile. */
INLINE void run_stages(float2 *x, LOCAL float2 *tile, bool is_tile_busy, Place entry, Place place,
                       Tables tables) {
#define FIRST_STAGE(radix, inner, roots) stage(x, entry, tables, radix, inner, roots, 1);
#define NEXT_STAGE(radix, inner, roots, span, radix_before)                                        \
  if (is_tile_busy || span > radix_before)                                                         \
    block_barrier();                                                                               \
  scatter(x, tile, span > radix_before ? place : entry, radix_before, span / radix_before);        \
  gather(x, tile, place, radix);                                                                   \
  stage(x, place, tables, radix, inner, roots, span);
  STAGES
}

/* Leaves the finished transform in the tile, in natural order. */
INLINE void put_in_tile(const float2 *x, LOCAL float2 *tile, Place place) {
  block_barrier();
  scatter(x, tile, place, LAST_RADIX, LENGTH / LAST_RADIX);
}

/* See bluestein.cl. The second FFT is an inverse one, by way of conjugates. */
INLINE void convolve(float2 *x, LOCAL float2 *tile, bool is_tile_busy, Place place, Tables tables) {
  GLOBAL const float2 *chirp = tables.chirp + place.item, *filter = tables.filter + place.item;
  FOR_EACH_SLOT(slot, FIRST_RADIX) {
    if (is_signal(place, slot, FIRST_RADIX, tables))
      x[slot] = multiply(x[slot], chirp[offset_of(slot, FIRST_RADIX)]);
  }
  run_stages(x, tile, is_tile_busy, place, place, tables);
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    if (is_used(place, slot, LAST_RADIX))
      x[slot] = conjugate(multiply(x[slot], filter[offset_of(slot, LAST_RADIX)]));
  }
  if (FIRST_RADIX != LAST_RADIX) {
    put_in_tile(x, tile, place);
    gather(x, tile, place, FIRST_RADIX);
  }
  place.item += opaque_zero(tables.size);
  chirp = tables.chirp + place.item;
  run_stages(x, tile, true, place, place, tables);
  FOR_EACH_SLOT(slot, LAST_RADIX) {
    if (is_signal(place, slot, LAST_RADIX, tables))
      x[slot] = multiply(conjugate(x[slot]), chirp[offset_of(slot, LAST_RADIX)]);
  }
}

INLINE void transform(float2 *x, LOCAL float2 *tile, bool is_tile_busy, Place entry, Place place,
                      Tables tables) {
#if BLUESTEIN
  convolve(x, tile, is_tile_busy, place, tables);
#else
  run_stages(x, tile, is_tile_busy, entry, place, tables);
#endif
}
