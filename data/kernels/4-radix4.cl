/* Step 4: do two stages at once. A work-item holds four points in registers, so there are half as
 * many barriers and trips to local memory, and a quarter as many sines. */

// twiddle: block = min(N / 4, 256)

#if N < 4 || (N & (N - 1)) != 0
#error "This kernel needs a power of two, from 4 up."
#endif

float2 multiply(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* exp(-2 pi i k / size). Its argument is exact, because pi is left to the library. */
float2 twiddle(uint k, uint size) {
  float half_turns = -2.0f * k / size;
  return (float2)(cospi(half_turns), sinpi(half_turns));
}

/* The index with its log2(N) bits in the opposite order. */
uint reverse_bits(uint index) {
  uint reversed = 0;
  for (uint bit = 1; bit < N; bit *= 2)
    reversed = 2 * reversed + ((index & bit) != 0);
  return reversed;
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
  uint first = get_local_id(0), stride = get_local_size(0);
  in += get_group_id(0) * N;
  out += get_group_id(0) * N;

  for (uint j = first; j < N; j += stride)
    points[reverse_bits(j)] = in[j];
  barrier(CLK_LOCAL_MEM_FENCE);

  /* If N is 8, 32, 128 and so on, one radix-2 stage is left over. The first needs no twiddles. */
  const uint first_span = (N & 0x55555555) != 0 ? 1 : 2;
  for (uint top = 2 * first; first_span == 2 && top < N; top += 2 * stride) {
    float2 a = points[top], b = points[top + 1];
    points[top] = a + b;
    points[top + 1] = a - b;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint span = first_span; span < N; span *= 4) {
    for (uint butterfly = first; butterfly < N / 4; butterfly += stride) {
      uint k = butterfly & (span - 1);
      uint top = 4 * (butterfly - k) + k;
      /* Bit reversal has left the four short transforms in the order 0, 2, 1, 3. */
      float2 v[4] = {points[top], points[top + 2 * span], points[top + span],
                     points[top + 3 * span]};
      butterfly4(v, twiddle(k, 4 * span));
      for (uint r = 0; r < 4; r++)
        points[top + r * span] = v[r];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (uint k = first; k < N; k += stride)
    out[k] = points[k];
}
