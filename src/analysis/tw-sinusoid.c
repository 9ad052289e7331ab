#include "analysis/tw-sinusoid.h"

#include "base/tw-cmplx.h"

#include <math.h>

enum {
  MAX_UNKNOWNS = 2 * TW_MAX_ENVELOPE_TERMS,
  GRID_POINTS = 128 /* enough to stand for weights that change smoothly */
};

/* The polynomial's variable runs from here up by 2. Weights fall with time, and a variable that is
 * centred on them keeps the equations well conditioned. */
#define FIRST_TIME (-0.6)
#define SINGULAR 1e-12

/* C's own product checks for infinities, at several times the cost. */
static inline double complex multiply(double complex a, double complex b) {
  return CMPLX(creal(a) * creal(b) - cimag(a) * cimag(b),
               creal(a) * cimag(b) + cimag(a) * creal(b));
}

/* moments[p] = Σ weight·value·t^p·exp(−2πi·frequency·n). Values of NULL are all 1. */
static void take_moments(TwSamples samples, double frequency, int count, double complex *moments) {
  double complex sums[MAX_UNKNOWNS] = {0}, phasor = 1, turn = cexp(-2 * G_PI * I * frequency);
  double step = 2.0 / samples.count;
  for (size_t n = 0; n < samples.count; n++) {
    double time = FIRST_TIME + step * (double)n;
    double complex term = phasor * ((samples.weights ? samples.weights[n] : 1) *
                                    (samples.values ? samples.values[n] : 1));
    for (int p = 0; p < count; p++, term *= time)
      sums[p] += term;
    phasor = multiply(phasor, turn);
  }
  memcpy(moments, sums, count * sizeof *sums);
}

/* The normal equations, as their Cholesky factor. Unknown 2p is term p's real part and 2p + 1 its
 * imaginary part. One that the samples cannot tell, such as a sine at 0 Hz, gets a zero pivot. */
static void set_up_equations(TwSinusoid *sinusoid, TwSamples samples) {
  double complex plain[MAX_UNKNOWNS], doubled[MAX_UNKNOWNS];
  samples.values = NULL;
  take_moments(samples, 0, 2 * sinusoid->n_terms - 1, plain);
  take_moments(samples, 2 * sinusoid->frequency, 2 * sinusoid->n_terms - 1, doubled);
  double(*factor)[MAX_UNKNOWNS] = sinusoid->equations;
  for (int i = 0; i < 2 * sinusoid->n_terms; i++)
    for (int j = 0; j <= i; j++) {
      int p = i / 2 + j / 2;
      double sum = i % 2 != j % 2 ? cimag(doubled[p]) / 2
                                  : creal(plain[p] + (i % 2 ? -doubled[p] : doubled[p])) / 2;
      for (int k = 0; k < j; k++)
        sum -= factor[i][k] * factor[j][k];
      if (i == j)
        factor[i][i] = sum > SINGULAR * creal(plain[p]) ? sqrt(sum) : 0;
      else
        factor[i][j] = factor[j][j] > 0 ? sum / factor[j][j] : 0;
    }
  sinusoid->has_equations = TRUE;
}

static void solve(const TwSinusoid *sinusoid, double *x) {
  const double(*factor)[MAX_UNKNOWNS] = sinusoid->equations;
  int count = 2 * sinusoid->n_terms;
  for (int i = 0; i < count; i++) {
    for (int k = 0; k < i; k++)
      x[i] -= factor[i][k] * x[k];
    x[i] = factor[i][i] > 0 ? x[i] / factor[i][i] : 0;
  }
  for (int i = count - 1; i >= 0; i--) {
    for (int k = i + 1; k < count; k++)
      x[i] -= factor[k][i] * x[k];
    x[i] = factor[i][i] > 0 ? x[i] / factor[i][i] : 0;
  }
}

static inline double complex get_envelope(const TwSinusoid *sinusoid, double time) {
  double complex envelope = 0;
  for (int p = sinusoid->n_terms - 1; p >= 0; p--)
    envelope = envelope * time + sinusoid->terms[p];
  return envelope;
}

void tw_sinusoid_add(const TwSinusoid *sinusoid, size_t n_fitted, double *restrict values,
                     size_t count) {
  double complex phasor = 1, turn = cexp(2 * G_PI * I * sinusoid->frequency);
  double step = 2.0 / n_fitted;
  for (size_t n = 0; n < count; n++) {
    values[n] += creal(multiply(get_envelope(sinusoid, FIRST_TIME + step * (double)n), phasor));
    phasor = multiply(phasor, turn);
  }
}

void tw_sinusoid_extract(TwSinusoid *sinusoid, TwSamples samples) {
  if (!sinusoid->has_equations)
    set_up_equations(sinusoid, samples);
  double complex moments[MAX_UNKNOWNS];
  take_moments(samples, sinusoid->frequency, sinusoid->n_terms, moments);
  double x[MAX_UNKNOWNS] = {0};
  memcpy(x, moments, sinusoid->n_terms * sizeof *moments); /* a complex is two doubles */
  solve(sinusoid, x);

  TwSinusoid opposite = {.frequency = sinusoid->frequency, .n_terms = sinusoid->n_terms};
  for (int p = 0; p < sinusoid->n_terms; p++) {
    opposite.terms[p] = -CMPLX(x[2 * p], x[2 * p + 1]);
    sinusoid->terms[p] -= opposite.terms[p];
  }
  tw_sinusoid_add(&opposite, samples.count, samples.values, samples.count);
}

double tw_sinusoid_get_first_power(const TwSinusoid *sinusoid) {
  return pow(cabs(get_envelope(sinusoid, FIRST_TIME)), 2);
}

/* Each of the weights' orthonormal polynomials takes the mean weight under its square, once with
 * the cosine and once with the sine. They come from their three-term recurrence. */
double tw_sinusoid_count_absorbed(TwSamples samples, int n_terms) {
  double before[GRID_POINTS] = {0}, current[GRID_POINTS], absorbed = 0, last_norm = 1;
  for (int i = 0; i < GRID_POINTS; i++)
    current[i] = 1;
  for (int p = 0; p < MIN(n_terms, (int)MIN(samples.count / 2, GRID_POINTS)); p++) {
    double norm = 0, centre = 0, weighted = 0;
    for (int i = 0; i < GRID_POINTS; i++) {
      double weight = samples.weights[(2 * i + 1) * samples.count / (2 * GRID_POINTS)];
      norm += weight * current[i] * current[i];
      centre += weight * current[i] * current[i] * i;
      weighted += weight * weight * current[i] * current[i];
    }
    if (!(norm > 0))
      break;
    absorbed += 2 * weighted / norm;
    for (int i = 0; i < GRID_POINTS; i++) {
      double next = (i - centre / norm) * current[i] - norm / last_norm * before[i];
      before[i] = current[i];
      current[i] = next;
    }
    last_norm = norm;
  }
  return absorbed;
}

double tw_samples_get_energy(TwSamples samples) {
  double energy = 0;
  for (size_t n = 0; n < samples.count; n++)
    energy += (samples.weights ? samples.weights[n] : 1) * samples.values[n] * samples.values[n];
  return energy;
}
