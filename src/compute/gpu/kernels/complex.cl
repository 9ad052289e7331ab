/* Complex arithmetic on float2, whose x is the real part. OpenCL's own a * b would multiply part by
 * part, which is not the complex product. */

INLINE float2 add(float2 a, float2 b) {
  return complex(a.x + b.x, a.y + b.y);
}

INLINE float2 subtract(float2 a, float2 b) {
  return complex(a.x - b.x, a.y - b.y);
}

INLINE float2 multiply(float2 a, float2 b) {
  return complex(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
}

INLINE float2 scaled(float2 a, float factor) {
  return complex(a.x * factor, a.y * factor);
}

INLINE float2 conjugate(float2 a) {
  return complex(a.x, -a.y);
}

/* The conjugate if `sign` is −1, and `a` itself if it is 1. */
INLINE float2 conjugate_if(float2 a, float sign) {
  return complex(a.x, a.y * sign);
}

INLINE float2 times_minus_i(float2 a) {
  return complex(a.y, -a.x);
}

INLINE float power_of(float2 a) {
  return fma(a.x, a.x, a.y * a.y);
}

/* Kahan's summation: `lost` carries what rounding dropped, so a long sum does not drift. */
INLINE void add_carefully(float *sum, float *lost, float term) {
  float corrected = term + *lost;
  float next = *sum + corrected;
  *lost = corrected - (next - *sum);
  *sum = next;
}

/* exp(−2πi·k/n) for k < n, to about one rounding on any device. Whole quarter turns come off in
 * integers, because an angle formed in float is already wrong in its last places. */
INLINE float2 unit_root(uint k, uint n) {
  const float half_pi = 1.57079637f, half_pi_rest = -4.37113883e-8f;
  float step = half_pi / n;
  float step_rest = (exact_fma(-step, (float)n, half_pi) + half_pi_rest) / n;

  uint quarters = (uint)fma((float)k, 4.0f / n, 0.5f);
  float steps = (int)(4 * k - quarters * n);
  float a = fma(steps, step, steps * step_rest), a2 = a * a;

  float sine = fma(a2, 1.0f / 362880, -1.0f / 5040);
  sine = fma(a2 * a, fma(a2, fma(a2, sine, 1.0f / 120), -1.0f / 6), a);
  float cosine = fma(a2, fma(a2, -1.0f / 3628800, 1.0f / 40320), -1.0f / 720);
  cosine = fma(a2, fma(a2, fma(a2, cosine, 1.0f / 24), -0.5f), 1.0f);

  float2 root = quarters & 1 ? complex(-sine, -cosine) : complex(cosine, -sine);
  return quarters & 2 ? complex(-root.x, -root.y) : root;
}
