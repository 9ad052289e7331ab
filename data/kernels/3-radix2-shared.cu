/* Step 3: stay on the chip. Step 2 reads and writes global memory in every stage. Here one block
 * keeps a whole transform in shared memory, so it reads once and writes once.
 *
 * A barrier takes the place of the launch. The price is that N must fit: 4096 points are 32 KiB. */

// twiddle: block = min(N / 2, 256)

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

extern "C" __global__ void transform(const float2 *in, float2 *out, unsigned n, unsigned batch) {
  __shared__ float2 points[N];
  unsigned first = threadIdx.x, stride = blockDim.x;
  in += blockIdx.x * N;
  out += blockIdx.x * N;

  for (unsigned j = first; j < N; j += stride)
    points[reverse_bits(j)] = in[j];
  __syncthreads();

  for (unsigned span = 1; span < N; span *= 2) {
    for (unsigned butterfly = first; butterfly < N / 2; butterfly += stride) {
      unsigned k = butterfly & (span - 1);
      unsigned top = 2 * (butterfly - k) + k, bottom = top + span;
      float2 a = points[top], b = multiply(points[bottom], twiddle(k, 2 * span));
      points[top] = a + b;
      points[bottom] = a - b;
    }
    __syncthreads(); /* the next stage reads what others wrote */
  }

  for (unsigned k = first; k < N; k += stride)
    out[k] = points[k];
}
