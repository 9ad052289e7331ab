#include "analysis/tw-sinusoid.h"

#include "base/tw-cmplx.h"
#include "base/tw-vectorise.h"

#include <math.h>

enum {
  LANES = 8,
  MAX_UNKNOWNS = 2 * TW_MAX_ENVELOPE_TERMS,
  GRID_POINTS = 128 /* enough to stand for weights that change smoothly */
};

/* The polynomial's variable runs from here up by 2. Weights fall with time, and a variable that is
 * centred on them keeps the equations well conditioned. */
#define FIRST_TIME (-0.6)
#define SINGULAR 1e-12

typedef double Vector __attribute__((vector_size(LANES * sizeof(double))));

/* exp(2πi·frequency·n) and the polynomial's variable, for LANES samples in a row. */
typedef struct {
  Vector re, im, time;
  double complex turn;
  double time_step;
} Phasors;

static void start_phasors(Phasors *phasors, double frequency, size_t n_fitted) {
  for (int lane = 0; lane < LANES; lane++) {
    double complex phasor = cexp(2 * G_PI * I * frequency * lane);
    phasors->re[lane] = creal(phasor);
    phasors->im[lane] = cimag(phasor);
    phasors->time[lane] = FIRST_TIME + 2.0 * lane / n_fitted;
  }
  phasors->turn = cexp(2 * G_PI * I * frequency * LANES);
  phasors->time_step = 2.0 * LANES / n_fitted;
}

static inline void advance_phasors(Phasors *phasors) {
  Vector re = phasors->re * creal(phasors->turn) - phasors->im * cimag(phasors->turn);
  phasors->im = phasors->re * cimag(phasors->turn) + phasors->im * creal(phasors->turn);
  phasors->re = re;
  phasors->time += phasors->time_step;
}

/* A whole vector's copy has a constant size, which makes it one instruction. */
static inline void copy_lanes(void *to, const void *from, size_t n_left) {
  if (n_left >= LANES)
    memcpy(to, from, sizeof(Vector));
  else
    memcpy(to, from, n_left * sizeof(double));
}

/* moments[p] = Σ weight·value·t^p·exp(−2πi·frequency·n). Values of NULL are all 1. */
TW_WIDEST_VECTORS static void take_moments(TwSamples samples, double frequency, int count,
                                           double complex *moments) {
  static const double ones[LANES] = {[0 ... LANES - 1] = 1};
  Vector re[MAX_UNKNOWNS] = {0}, im[MAX_UNKNOWNS] = {0};
  Phasors phasors;
  start_phasors(&phasors, -frequency, samples.count);
  for (size_t n = 0; n < samples.count; n += LANES, advance_phasors(&phasors)) {
    Vector term = {0}, factor = {0};
    copy_lanes(&term, samples.weights ? samples.weights + n : ones, samples.count - n);
    if (samples.values) {
      copy_lanes(&factor, samples.values + n, samples.count - n);
      term *= factor;
    }
    for (int p = 0; p < count; p++, term *= phasors.time) {
      re[p] += term * phasors.re;
      im[p] += term * phasors.im;
    }
  }
  for (int p = 0; p < count; p++) {
    moments[p] = 0;
    for (int lane = 0; lane < LANES; lane++)
      moments[p] += CMPLX(re[p][lane], im[p][lane]);
  }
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

TW_WIDEST_VECTORS void tw_sinusoid_add(const TwSinusoid *sinusoid, size_t n_fitted, double *values,
                                       size_t count) {
  Phasors phasors;
  start_phasors(&phasors, sinusoid->frequency, n_fitted);
  for (size_t n = 0; n < count; n += LANES, advance_phasors(&phasors)) {
    Vector re = {0}, im = {0}, sum = {0};
    for (int p = sinusoid->n_terms - 1; p >= 0; p--) {
      re = re * phasors.time + creal(sinusoid->terms[p]);
      im = im * phasors.time + cimag(sinusoid->terms[p]);
    }
    copy_lanes(&sum, values + n, count - n);
    sum += re * phasors.re - im * phasors.im;
    copy_lanes(values + n, &sum, count - n);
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
  double complex envelope = 0;
  for (int p = sinusoid->n_terms - 1; p >= 0; p--)
    envelope = envelope * FIRST_TIME + sinusoid->terms[p];
  return pow(cabs(envelope), 2);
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
