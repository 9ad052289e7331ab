/* Step 1: the definition. Bin k is the sum of every point j, turned by k j / N of a circle.
 *
 * Twiddle launches one work-group for each transform, with min(N, 256) work-items, and defines N.
 * That is N^2 products a transform, and any N will do. */

// twiddle: operations = 8 * N * N

float2 multiply(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* exp(-2 pi i k / size). Its argument is exact, because pi is left to the library. */
float2 twiddle(uint k, uint size) {
  float half_turns = -2.0f * k / size;
  return (float2)(cospi(half_turns), sinpi(half_turns));
}

__kernel void transform(__global const float2 *in, __global float2 *out, uint n, uint batch) {
  in += get_group_id(0) * N;
  out += get_group_id(0) * N;

  /* There may be more bins than work-items, so each takes several. */
  for (uint k = get_local_id(0); k < N; k += get_local_size(0)) {
    float2 sum = (float2)(0.0f, 0.0f);
    uint turn = 0; /* k j, less whole circles: a float could not hold a large angle exactly */
    for (uint j = 0; j < N; j++) {
      sum = sum + multiply(in[j], twiddle(turn, N));
      turn = (turn + k) % N;
    }
    out[k] = sum;
  }
}
