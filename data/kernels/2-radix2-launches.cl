/* Step 2: the FFT. A butterfly joins a bin of two short transforms into two bins of one that is
 * twice as long. log2(N) stages of N / 2 butterflies take the place of N^2 products.
 *
 * A stage must be finished everywhere before the next begins, and the end of a launch is the
 * simplest way to be sure of that. What one launch writes to `out` is the next one's `in`. */

// twiddle: launches = log2(N)
// twiddle: block = min(N / 2, 256)
// twiddle: grid = batch * N / 2 / block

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

__kernel void transform(__global const float2 *in, __global float2 *out, uint n, uint batch,
                        uint stage) {
  uint which = get_global_id(0) / (N / 2), butterfly = get_global_id(0) % (N / 2);
  if (which >= batch)
    return;
  in += which * N;
  out += which * N;

  uint span = 1 << stage; /* the length of the transforms so far */
  uint k = butterfly & (span - 1);
  uint top = 2 * (butterfly - k) + k, bottom = top + span;

  /* Parting even points from odd ones, again and again, leaves them in bit-reversed order. */
  float2 a = in[stage == 0 ? reverse_bits(top) : top];
  float2 b = multiply(in[stage == 0 ? reverse_bits(bottom) : bottom], twiddle(k, 2 * span));
  out[top] = a + b;
  out[bottom] = a - b;
}
