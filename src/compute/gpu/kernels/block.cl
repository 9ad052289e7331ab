/* Stockham's FFT within one block. The block has LANES lanes side by side, and in each of them
 * ITEMS work-items hold the LENGTH points of one transform in registers, at most POINTS each.
 * Points pass through local memory only between stages.
 *
 * The host lists the stages in STAGES as FIRST_STAGE(…) and then NEXT_STAGE(…) for each other one.
 * Before the first stage and after the last, slot s of a work-item holds the point numbered
 * item + offset_of(s, radix), so global memory is read and written in runs. */

typedef struct {
  uint lane, item;
} Place;

typedef struct {
  GLOBAL const float2 *twiddles;
  GLOBAL const float2 *chirp; /* these three serve only if BLUESTEIN is set */
  GLOBAL const float2 *filter;
  uint size;
} Tables;

/* Zero, since `small` is under 2^31, but the compiler cannot know. Added to an address, it makes a
 * value be loaded again where the compiler would keep it and run out of registers. */
INLINE uint opaque_zero(uint small) {
  return small >> 31;
}

INLINE Place place_along_rows(void) {
  Place place = {local_item() / ITEMS, local_item() % ITEMS};
  return place;
}

INLINE Place place_across_rows(void) {
  Place place = {local_item() % LANES, local_item() / LANES};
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

/* Point `first` + n·stride of a lane, put so that the compiler sees a constant offset. */
INLINE LOCAL float2 *in_tile(LOCAL float2 *tile, Place place, uint first, uint n, uint stride) {
  LOCAL float2 *row = tile + place.lane * PITCH;
  if (stride == 1 || stride % FIRST_RADIX == 0)
    return row + padded(first) + n * padded(stride);
  return row + padded(first + n * stride);
}

/* Puts down a stage's results once the tile is free, and waits until all of them are there. */
INLINE void scatter(const float2 *x, LOCAL float2 *tile, Place place, uint radix, uint span) {
  FOR_EACH_SLOT(slot, radix) {
    uint number = place.item + slot / radix * ITEMS, k = number % span;
    if (is_used(place, slot, radix))
      *in_tile(tile, place, (number - k) * radix + k, slot % radix, span) = x[slot];
  }
  block_barrier();
}

INLINE void gather(float2 *x, LOCAL float2 *tile, Place place, uint radix) {
  FOR_EACH_SLOT(slot, radix) {
    uint number = place.item + slot / radix * ITEMS;
    x[slot] = is_used(place, slot, radix)
                  ? *in_tile(tile, place, number, slot % radix, LENGTH / radix)
                  : complex(0, 0);
  }
}

/* twiddles[n·span + k] is exp(−2πi·nk / (span·radix)). Where loads are what limits the speed,
 * DERIVES trades most of them for one multiplication each. */
INLINE float2 twiddle(GLOBAL const float2 *twiddles, uint n, uint span) {
  uint low = n % 4, high = n - low;
  if (DERIVES && low > 0 && high > 0)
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

/* A work-item starts at `entry` and may move to another `place` at the first exchange, which
 * transposes for free. If `is_tile_busy`, others may still be reading the tile. */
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
INLINE void share_result(const float2 *x, LOCAL float2 *tile, Place place) {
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
    share_result(x, tile, place);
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
