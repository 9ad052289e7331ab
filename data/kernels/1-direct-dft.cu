/* Step 1: the definition. Bin k is the sum of every point j, turned by k j / N of a circle.
 *
 * Twiddle launches one block for each transform, with min(N, 256) threads, and defines N. That is
 * N^2 products a transform, and any N will do. */

// twiddle: operations = 8 * N * N

__device__ float2 operator+(float2 a, float2 b) {
  return make_float2(a.x + b.x, a.y + b.y);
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

extern "C" __global__ void transform(const float2 *in, float2 *out, unsigned n, unsigned batch) {
  in += blockIdx.x * N;
  out += blockIdx.x * N;

  /* There may be more bins than threads, so each takes several. */
  for (unsigned k = threadIdx.x; k < N; k += blockDim.x) {
    float2 sum = make_float2(0.0f, 0.0f);
    unsigned turn = 0; /* k j, less whole circles: a float could not hold a large angle exactly */
    for (unsigned j = 0; j < N; j++) {
      sum = sum + multiply(in[j], twiddle(turn, N));
      turn = (turn + k) % N;
    }
    out[k] = sum;
  }
}
