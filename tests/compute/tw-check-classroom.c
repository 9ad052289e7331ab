/* The faults that classroom FFT programs commonly have, each at a size and input that shows it. */

#include "compute/tw-conformance.h"

#include <math.h>

static TwSubject with_algorithm(const TwSubject *subject, TwAlgorithm algorithm) {
  return (TwSubject){
      .device = subject->device, .algorithm = algorithm, .compiles = subject->compiles};
}

static void check_random(const TwSubject *subject, TwAlgorithm algorithm, size_t size,
                         size_t batch) {
  TwSubject chosen = with_algorithm(subject, algorithm);
  g_autoptr(TwPlan) plan = tw_subject_plan(&chosen, (TwPlanSpec){.size = size});
  tw_test_check_transform(plan, batch, NULL);
}

/* The DFT of an impulse is a run of twiddles, so every one of them can be looked at. */
static void check_impulse_bins(const TwSubject *subject, TwAlgorithm algorithm, size_t size,
                               size_t place) {
  TwSubject chosen = with_algorithm(subject, algorithm);
  g_auto(TwTestBuffer) in = tw_test_buffer_new(2 * size, 0);
  for (size_t n = 0; n < size; n++)
    in.points[n] = (TwComplex){n == place, 0};
  g_auto(TwTestBuffer) out = tw_subject_transform(&chosen, &in, FALSE);
  for (size_t k = 0; k < size; k++) {
    double angle = -2 * G_PI * (double)(k * place % size) / (double)size;
    g_assert_cmpfloat(hypot(out.points[k].re - cos(angle), out.points[k].im - sin(angle)), <, 1e-6);
  }
}

/* If each twiddle is the one before times w, the last ones of N = 65536 are out by 1e-4 or more. */
static void check_twiddles_by_repeated_multiplication(const TwSubject *subject) {
  check_impulse_bins(subject, TW_ALGORITHM_RADIX2, 65536, 1);
}

/* Here the angle reaches 6000 radians, which a float holds to 2e-4. */
static void check_angle_formed_in_float(const TwSubject *subject) {
  check_impulse_bins(subject, TW_ALGORITHM_DFT, 1031, 1030);
}

/* One block of 1024 threads holds N = 2048 at most, or 4096 in radix 4. */
static void check_barrier_across_blocks(const TwSubject *subject) {
  check_random(subject, TW_ALGORITHM_RADIX2, 65536, 2);
  check_random(subject, TW_ALGORITHM_RADIX4, 32768, 2);
}

/* Neither count fills its last block, and guard values lie behind the output. */
static void check_no_bounds_in_last_block(const TwSubject *subject) {
  check_random(subject, TW_ALGORITHM_DFT, 1031, 1);
  check_random(subject, TW_ALGORITHM_RADIX2, 8, 67);
}

static void check_componentwise_product(const TwSubject *subject) {
  static const TwComplex example[] = {{3.6F, 2.6F}, {2.9F, 6.3F}, {5.6F, 4.0F}, {4.8F, 9.1F},
                                      {3.3F, 0.4F}, {5.9F, 4.8F}, {5.0F, 2.6F}, {4.3F, 4.1F}};
  static const double printed[] = {35.4, 33.9,  3.82132,  0.89289, -5.8, -3.3, 5.97107,  7.04264,
                                   -0.4, -14.7, -0.42132, 2.30711, -1.6, -3.9, -8.17107, -1.44264};
  TwSubject radix2 = with_algorithm(subject, TW_ALGORITHM_RADIX2);
  g_auto(TwTestBuffer) in = tw_test_buffer_new(G_N_ELEMENTS(printed), 0);
  memcpy(in.points, example, sizeof example);
  g_auto(TwTestBuffer) out = tw_subject_transform(&radix2, &in, FALSE);
  for (size_t i = 0; i < G_N_ELEMENTS(printed); i++)
    g_assert_cmpfloat_with_epsilon(out.floats[i], printed[i], 2e-5);
}

/* Reversing bits, digits or nothing each sends point 6 to another place. */
static void check_no_digit_reversal(const TwSubject *subject) {
  check_impulse_bins(subject, TW_ALGORITHM_RADIX4, 32, 6);
  check_impulse_bins(subject, TW_ALGORITHM_RADIX4, 4096, 6);
}

/* A race need not show each time, but then equal inputs give unequal outputs. */
static void check_racing_butterflies(const TwSubject *subject) {
  TwSubject radix4 = with_algorithm(subject, TW_ALGORITHM_RADIX4);
  g_auto(TwTestBuffer) in = tw_test_buffer_new_random(2 * 4096, 0);
  g_auto(TwTestBuffer) first = tw_subject_transform(&radix4, &in, FALSE);
  for (int repeat = 0; repeat < 8; repeat++) {
    g_auto(TwTestBuffer) again = tw_subject_transform(&radix4, &in, FALSE);
    g_assert_cmpmem(again.floats, again.n_floats * sizeof(float), first.floats,
                    first.n_floats * sizeof(float));
  }
  check_random(subject, TW_ALGORITHM_RADIX4, 4096, 32);
}

/* Reversing no bits tempts a shift by 32. */
static void check_one_point_transform(const TwSubject *subject) {
  for (TwAlgorithm algorithm = 0; algorithm < TW_N_ALGORITHMS; algorithm++)
    check_random(subject, algorithm, 1, 5);
}

/* The formula divides by N − 1. */
static void check_one_point_kaiser(const TwSubject *subject) {
  float coefficient = NAN;
  g_assert_true(tw_device_fill_window(
      subject->device, &(TwWindow){.kind = TW_WINDOW_KAISER, .beta = 12}, 1, &coefficient, NULL));
  g_assert_cmpfloat(coefficient, ==, 1);
}

const TwCheck tw_classroom_checks[] = {
    {"twiddles-by-repeated-multiplication", check_twiddles_by_repeated_multiplication},
    {"angle-formed-in-float", check_angle_formed_in_float},
    {"barrier-across-blocks", check_barrier_across_blocks},
    {"no-bounds-in-last-block", check_no_bounds_in_last_block},
    {"componentwise-product", check_componentwise_product},
    {"no-digit-reversal", check_no_digit_reversal},
    {"racing-butterflies", check_racing_butterflies},
    {"one-point-transform", check_one_point_transform},
    {"one-point-kaiser", check_one_point_kaiser},
    {0},
};
