#include "compute/tw-window.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
  AT_ONCE = 64
};

const TwName tw_window_names[TW_N_WINDOWS + 1] = {
    {"rectangular", N_("Rectangular")}, {"hann", N_("Hann")},
    {"hamming", N_("Hamming")},         {"blackman-harris", N_("Blackman-Harris")},
    {"flat-top", N_("Flat top")},       {"kaiser", N_("Kaiser")},
};

const double tw_window_cosine_terms[TW_N_WINDOWS][TW_WINDOW_N_TERMS] = {
    [TW_WINDOW_RECTANGULAR] = {1},
    [TW_WINDOW_HANN] = {0.5, -0.5},
    [TW_WINDOW_HAMMING] = {0.54, -0.46},
    [TW_WINDOW_BLACKMAN_HARRIS] = {0.35875, -0.48829, 0.14128, -0.01168},
    [TW_WINDOW_FLAT_TOP] = {0.21557895, -0.41663158, 0.277263158, -0.083578947, 0.006947368},
};

/* Every window is a polynomial: Kaiser in 1 − ((n − a)/a)², the others in cos(2π·n / length). */
typedef struct {
  gboolean is_kaiser;
  size_t length;
  int n_terms;
  double terms[TW_WINDOW_MAX_SERIES];
} Polynomial;

int tw_window_kaiser_series(double beta, double terms[TW_WINDOW_MAX_SERIES]) {
  double i0 = terms[0] = 1;
  int n_terms = 1;
  for (; n_terms < TW_WINDOW_MAX_SERIES && terms[n_terms - 1] > 1e-18 * i0; n_terms++) {
    terms[n_terms] = terms[n_terms - 1] * beta * beta / (4.0 * n_terms * n_terms);
    i0 += terms[n_terms];
  }
  for (int k = 0; k < n_terms; k++)
    terms[k] /= i0;
  return n_terms;
}

static Polynomial expand(const TwWindow *window, size_t length) {
  const double *a = tw_window_cosine_terms[window->kind];
  if (length == 1)
    return (Polynomial){.is_kaiser = FALSE, .length = length, .n_terms = 1, .terms = {1}};
  if (window->kind != TW_WINDOW_KAISER) /* cos(j·x) is Chebyshev's T_j(cos x) */
    return (Polynomial){
        .is_kaiser = FALSE,
        .length = length,
        .n_terms = TW_WINDOW_N_TERMS,
        .terms = {a[0] - a[2] + a[4], a[1] - 3 * a[3], 2 * a[2] - 8 * a[4], 4 * a[3], 8 * a[4]}};
  Polynomial kaiser = {.is_kaiser = TRUE, .length = length};
  kaiser.n_terms = tw_window_kaiser_series(window->beta, kaiser.terms);
  return kaiser;
}

/* Evaluates AT_ONCE values, so that Horner's rule vectorises. Returns how many of them lie inside
 * the window. */
static size_t evaluate_some(const Polynomial *polynomial, size_t first, double values[AT_ONCE]) {
  double x[AT_ONCE];
  double last = (double)polynomial->length - 1;
  for (int i = 0; i < AT_ONCE; i++) {
    double n = MIN((double)(first + i), last);
    x[i] =
        polynomial->is_kaiser ? 4 * n * (last - n) / (last * last) : cos(2 * G_PI * n / (last + 1));
    values[i] = 0;
  }
  for (int k = polynomial->n_terms - 1; k >= 0; k--)
    for (int i = 0; i < AT_ONCE; i++)
      values[i] = values[i] * x[i] + polynomial->terms[k];
  return MIN(AT_ONCE, polynomial->length - first);
}

gboolean tw_window_equal(const TwWindow *a, const TwWindow *b) {
  return a->kind == b->kind && (a->kind != TW_WINDOW_KAISER || a->beta == b->beta);
}

void tw_window_fill_range(const TwWindow *window, size_t length, size_t first, size_t end,
                          float *coefficients) {
  Polynomial polynomial = expand(window, length);
  double values[AT_ONCE];
  for (; first < end; first += AT_ONCE) {
    size_t count = evaluate_some(&polynomial, first, values);
    for (size_t i = 0; i < MIN(count, end - first); i++)
      coefficients[first + i] = (float)values[i];
  }
}

void tw_window_fill(const TwWindow *window, size_t length, float *coefficients) {
  tw_window_fill_range(window, length, 0, length, coefficients);
}

void tw_window_fill_double(const TwWindow *window, size_t length, double *coefficients) {
  Polynomial polynomial = expand(window, length);
  double values[AT_ONCE];
  for (size_t first = 0; first < length; first += AT_ONCE)
    memcpy(coefficients + first, values,
           evaluate_some(&polynomial, first, values) * sizeof *values);
}

TwWindowSums tw_window_sums(const TwWindow *window, size_t length) {
  Polynomial polynomial = expand(window, length);
  TwWindowSums sums = {0};
  double values[AT_ONCE];
  for (size_t first = 0; first < length; first += AT_ONCE)
    for (size_t i = 0, count = evaluate_some(&polynomial, first, values); i < count; i++) {
      sums.sum += values[i];
      sums.sum_of_squares += values[i] * values[i];
    }
  return sums;
}
