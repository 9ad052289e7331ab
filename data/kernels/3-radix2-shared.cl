/* Step 3: stay on the chip. Step 2 reads and writes global memory in every stage. Here one
 * work-group keeps a whole transform in local memory, so it reads once and writes once.
 *
 * A barrier takes the place of the launch. The price is that N must fit: 4096 points are 32 KiB. */

// twiddle: block = min(N / 2, 256)

#if N < 2 || (N & (N - 1)) != 0
#error "This kernel needs a power of two, from 2 up."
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

__kernel void transform(__global const float2 *in, __global float2 *out, uint n, uint batch) {
  __local float2 points[N];
  uint first = get_local_id(0), stride = get_local_size(0);
  in += get_group_id(0) * N;
  out += get_group_id(0) * N;

  for (uint j = first; j < N; j += stride)
    points[reverse_bits(j)] = in[j];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint span = 1; span < N; span *= 2) {
    for (uint butterfly = first; butterfly < N / 2; butterfly += stride) {
      uint k = butterfly & (span - 1);
      uint top = 2 * (butterfly - k) + k, bottom = top + span;
      float2 a = points[top], b = multiply(points[bottom], twiddle(k, 2 * span));
      points[top] = a + b;
      points[bottom] = a - b;
    }
    barrier(CLK_LOCAL_MEM_FENCE); /* the next stage reads what others wrote */
  }

  for (uint k = first; k < N; k += stride)
    out[k] = points[k];
}
