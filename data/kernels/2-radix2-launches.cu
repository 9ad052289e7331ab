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

__device__ float2 operator+(float2 a, float2 b) {
  return make_float2(a.x + b.x, a.y + b.y);
}

__device__ float2 operator-(float2 a, float2 b) {
  return make_float2(a.x - b.x, a.y - b.y);
}

__device__ float2 multiply(float2 a, float2 b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* exp(-2 pi i k / size). Its argument is exact, because pi is left to the library. */
__device__ float2 twiddle(unsigned k, unsigned size) {
  float half_turns = -2.0f * k / size;
  float2 w;
  sincospif(half_turns, &w.y, &w.x);
  return w;
}

/* The index with its log2(N) bits in the opposite order. */
__device__ unsigned reverse_bits(unsigned index) {
  unsigned reversed = 0;
  for (unsigned bit = 1; bit < N; bit *= 2)
    reversed = 2 * reversed + ((index & bit) != 0);
  return reversed;
}

extern "C" __global__ void transform(const float2 *in, float2 *out, unsigned n, unsigned batch,
                                     unsigned stage) {
  unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned which = thread / (N / 2), butterfly = thread % (N / 2);
  if (which >= batch)
    return;
  in += which * N;
  out += which * N;

  unsigned span = 1 << stage; /* the length of the transforms so far */
  unsigned k = butterfly & (span - 1);
  unsigned top = 2 * (butterfly - k) + k, bottom = top + span;

  /* Parting even points from odd ones, again and again, leaves them in bit-reversed order. */
  float2 a = in[stage == 0 ? reverse_bits(top) : top];
  float2 b = multiply(in[stage == 0 ? reverse_bits(bottom) : bottom], twiddle(k, 2 * span));
  out[top] = a + b;
  out[bottom] = a - b;
}
