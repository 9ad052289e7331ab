/* Complex transforms: against the reference at many sizes, and against the DFT's own laws. */

#include "compute/tw-conformance.h"

#include <complex.h>
#include <math.h>

/* A law compares results that each carry an error, and their inputs' rounding too. */
static double law_tolerance(const TwSubject *subject) {
  return 2 * tw_algorithm_tolerance(subject->algorithm, tw_subject_usual_size(subject));
}

static TwTestBuffer random_points(const TwSubject *subject) {
  return tw_test_buffer_new_random(2 * tw_subject_usual_size(subject), 0);
}

static complex double delay(size_t bin, size_t points, size_t size) {
  return cexp(-2 * G_PI * I * (double)(bin * points % size) / (double)size);
}

static complex double widen(TwComplex z) {
  return z.re + I * z.im;
}

static void assert_transform_is(const TwSubject *subject, const TwTestBuffer *in,
                                const complex double *expected) {
  g_auto(TwTestBuffer) out = tw_subject_transform(subject, in, FALSE);
  g_assert_cmpfloat(tw_test_error(out.floats, (const double *)expected, out.n_floats), <=,
                    law_tolerance(subject));
}

static void check_sizes(const TwSubject *subject, gboolean inverse) {
  g_autoptr(GArray) sizes = tw_subject_list_sizes(subject, TW_REDUCTION_NONE);
  for (guint i = 0; i < sizes->len; i++) {
    size_t size = g_array_index(sizes, size_t, i);
    g_autoptr(TwPlan) plan =
        tw_subject_plan(subject, (TwPlanSpec){.size = size, .inverse = inverse});
    tw_test_check_transform(plan, size < 256 ? 3 : 1, NULL);
  }
}

static void check_forward(const TwSubject *subject) {
  check_sizes(subject, FALSE);
}

static void check_inverse(const TwSubject *subject) {
  check_sizes(subject, TRUE);
}

static void check_batches(const TwSubject *subject) {
  g_autoptr(TwPlan) plan =
      tw_subject_plan(subject, (TwPlanSpec){.size = tw_subject_usual_size(subject)});
  tw_test_check_transform(plan, 2, NULL);
  tw_test_check_transform(plan, 53, &(TwRun){.threads = 3});
  tw_test_check_transform(plan, 5, &(TwRun){.threads = 1});
}

static void check_unaligned(const TwSubject *subject) {
  size_t size = tw_subject_usual_size(subject);
  g_autoptr(TwPlan) plan = tw_subject_plan(subject, (TwPlanSpec){.size = size});
  g_auto(TwTestBuffer) in = tw_test_buffer_new_random(2 * size, 1);
  g_auto(TwTestBuffer) out = tw_test_buffer_new(2 * size, 3);
  g_autofree double *expected = tw_test_reference_transform(in.points, size, 1, FALSE);
  g_assert_true(tw_plan_transform(plan, in.points, out.points, 1, NULL, NULL));
  g_assert_cmpfloat(tw_test_error(out.floats, expected, 2 * size), <=,
                    tw_algorithm_tolerance(subject->algorithm, size));
}

static void check_impulse(const TwSubject *subject) {
  size_t size = tw_subject_usual_size(subject), place = g_test_rand_int_range(0, size);
  g_auto(TwTestBuffer) in = tw_test_buffer_new(2 * size, 0);
  g_autofree complex double *expected = g_new(complex double, size);
  for (size_t n = 0; n < size; n++) {
    in.points[n] = (TwComplex){n == place, 0};
    expected[n] = delay(n, place, size);
  }
  assert_transform_is(subject, &in, expected);
}

static void check_linearity(const TwSubject *subject) {
  size_t size = tw_subject_usual_size(subject);
  complex double weight = g_test_rand_double_range(0.5, 2) + I * g_test_rand_double();
  g_auto(TwTestBuffer) a = random_points(subject), b = random_points(subject);
  g_auto(TwTestBuffer) bins_a = tw_subject_transform(subject, &a, FALSE);
  g_auto(TwTestBuffer) bins_b = tw_subject_transform(subject, &b, FALSE);
  g_autofree complex double *expected = g_new(complex double, size);
  for (size_t n = 0; n < size; n++) {
    complex double mix = weight * widen(a.points[n]) + widen(b.points[n]);
    a.points[n] = (TwComplex){creal(mix), cimag(mix)};
    expected[n] = weight * widen(bins_a.points[n]) + widen(bins_b.points[n]);
  }
  assert_transform_is(subject, &a, expected);
}

static void check_shift(const TwSubject *subject) {
  size_t size = tw_subject_usual_size(subject), shift = g_test_rand_int_range(1, size);
  g_auto(TwTestBuffer) in = random_points(subject), shifted = tw_test_buffer_new(2 * size, 0);
  g_auto(TwTestBuffer) bins = tw_subject_transform(subject, &in, FALSE);
  g_autofree complex double *expected = g_new(complex double, size);
  for (size_t n = 0; n < size; n++) {
    shifted.points[(n + shift) % size] = in.points[n];
    expected[n] = widen(bins.points[n]) * delay(n, shift, size);
  }
  assert_transform_is(subject, &shifted, expected);
}

static double energy_of(const TwTestBuffer *buffer) {
  double energy = 0;
  for (size_t i = 0; i < buffer->n_floats; i++)
    energy += (double)buffer->floats[i] * buffer->floats[i];
  return energy;
}

static void check_parseval(const TwSubject *subject) {
  g_auto(TwTestBuffer) in = random_points(subject);
  g_auto(TwTestBuffer) out = tw_subject_transform(subject, &in, FALSE);
  double ratio = energy_of(&out) / energy_of(&in) / (double)tw_subject_usual_size(subject);
  g_assert_cmpfloat_with_epsilon(ratio, 1, law_tolerance(subject));
}

static void check_round_trip(const TwSubject *subject) {
  g_auto(TwTestBuffer) in = random_points(subject);
  g_auto(TwTestBuffer) bins = tw_subject_transform(subject, &in, FALSE);
  g_auto(TwTestBuffer) back = tw_subject_transform(subject, &bins, TRUE);
  g_autofree double *expected = g_new(double, in.n_floats);
  for (size_t i = 0; i < in.n_floats; i++)
    expected[i] = in.floats[i];
  g_assert_cmpfloat(tw_test_error(back.floats, expected, in.n_floats), <=, law_tolerance(subject));
}

const TwCheck tw_transform_checks[] = {
    {"forward", check_forward},       {"inverse", check_inverse},
    {"batches", check_batches},       {"unaligned", check_unaligned},
    {"impulse", check_impulse},       {"linearity", check_linearity},
    {"shift", check_shift},           {"parseval", check_parseval},
    {"round-trip", check_round_trip}, {0},
};
