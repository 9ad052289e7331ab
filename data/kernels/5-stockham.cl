/* Step 5: never reorder. Bit reversal sends neighbouring work-items to the same bank of local
 * memory, where they queue. Stockham's FFT sorts a little in each stage instead, and always reads
 * points j, j + N/4, j + N/2 and j + 3N/4, so that neighbours read neighbours.
 *
 * The points live in registers, and local memory only passes them on between stages. */

// twiddle: block = min(N / 4, 256)

#if N < 4 || (N & (N - 1)) != 0
#error "This kernel needs a power of two, from 4 up."
#endif
#if N / 4 % TWIDDLE_BLOCK != 0
#error "The size of a work-group must divide N / 4."
#endif

#define EACH (N / 4 / TWIDDLE_BLOCK) /* butterflies of one work-item */

float2 multiply(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* exp(-2 pi i k / size). Its argument is exact, because pi is left to the library. */
float2 twiddle(uint k, uint size) {
  float half_turns = -2.0f * k / size;
  return (float2)(cospi(half_turns), sinpi(half_turns));
}

/* Turns v[1], v[2] and v[3] by w, w^2 and w^3, and replaces all four with their DFT. That needs
 * only sums and a quarter turn, which is a swap and a sign. */
void butterfly4(float2 v[4], float2 w) {
  float2 w2 = multiply(w, w);
  float2 a = v[0], b = multiply(v[1], w), c = multiply(v[2], w2);
  float2 d = multiply(v[3], multiply(w2, w));
  float2 turned = (float2)(b.y - d.y, d.x - b.x); /* -i (b - d) */
  v[0] = (a + c) + (b + d);
  v[1] = (a - c) + turned;
  v[2] = (a + c) - (b + d);
  v[3] = (a - c) - turned;
}

__kernel void transform(__global const float2 *in, __global float2 *out, uint n, uint batch) {
  __local float2 points[N];
  float2 v[EACH][4];
  uint first = get_local_id(0);
  in += get_group_id(0) * N;
  out += get_group_id(0) * N;

  for (uint e = 0; e < EACH; e++)
    for (uint r = 0; r < 4; r++)
      v[e][r] = in[first + e * TWIDDLE_BLOCK + r * N / 4];

  uint span = 1;
  for (; 4 * span < N; span *= 4) {
    for (uint e = 0; e < EACH; e++) {
      uint j = first + e * TWIDDLE_BLOCK, k = j & (span - 1);
      butterfly4(v[e], twiddle(k, 4 * span));
      for (uint r = 0; r < 4; r++)
        points[4 * (j - k) + k + r * span] = v[e][r];
    }
    barrier(CLK_LOCAL_MEM_FENCE); /* all have written */
    for (uint e = 0; e < EACH; e++)
      for (uint r = 0; r < 4; r++)
        v[e][r] = points[first + e * TWIDDLE_BLOCK + r * N / 4];
    barrier(CLK_LOCAL_MEM_FENCE); /* all have read */
  }

  /* The last stage leaves each bin with the work-item that stores it. It is radix 4 if N is a power
   * of four, and otherwise radix 2. */
  for (uint e = 0; e < EACH; e++) {
    uint j = first + e * TWIDDLE_BLOCK;
    if (4 * span == N) {
      butterfly4(v[e], twiddle(j, N));
    } else {
      for (uint r = 0; r < 2; r++) {
        float2 a = v[e][r], b = multiply(v[e][r + 2], twiddle(j + r * N / 4, N));
        v[e][r] = a + b;
        v[e][r + 2] = a - b;
      }
    }
    for (uint r = 0; r < 4; r++)
      out[j + r * N / 4] = v[e][r];
  }
}
