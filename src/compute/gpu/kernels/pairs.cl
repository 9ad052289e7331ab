/* Two real frames a and b go through one complex transform as z = a + i·b. The host cuts each group
 * of frames into segments, so a pair never mixes two groups. Segment s is the frames from
 * starts[s] up to starts[s + 1], and gives one row of powers: maxima if it is to KEEP_LARGEST, and
 * otherwise sums. A kernel that ADDS_SUMS puts those after the maxima. */

INLINE float combine(float a, float b, uint keep_largest) {
  return keep_largest ? fmax(a, b) : a + b;
}

INLINE uint mirror_of(uint k, uint size) {
  return k == 0 ? 0 : size - k;
}

/* |A[k]|² and |B[k]|² combined, from Z[k] and Z[N − k]. */
INLINE float power_of_pair(float2 z, float2 mirror, uint keep_largest) {
  float2 twice_a = add(z, conjugate(mirror)), twice_b = subtract(z, conjugate(mirror));
  return combine(power_of(scaled(twice_a, 0.5f)), power_of(scaled(twice_b, 0.5f)), keep_largest);
}
