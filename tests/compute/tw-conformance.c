#include "compute/tw-conformance.h"

enum {
  MAX_LISTED = 32,
  EVERY_DFT_POWER_UP_TO = 128
};

/* Each list ends at its first 0. */
typedef struct {
  size_t transform[MAX_LISTED], power[MAX_LISTED];
} Sizes;

static const Sizes few_sizes[TW_N_ALGORITHMS] = {
    [TW_ALGORITHM_DFT] = {{1, 1031}, {1031}},
    [TW_ALGORITHM_RADIX2] = {{1, 8, 4096}, {4096}},
    [TW_ALGORITHM_RADIX4] = {{1, 32, 4096}, {4096}},
    [TW_ALGORITHM_TUNED] = {{1, 1001, 1031, 4096, 48000}, {15, 4096}},
};

static const Sizes everyday_sizes[TW_N_ALGORITHMS] = {
    [TW_ALGORITHM_DFT] = {{4096, 10007}, {4096}},
    [TW_ALGORITHM_RADIX2] = {{2048, 1 << 18}, {2048, 1 << 17}},
    [TW_ALGORITHM_RADIX4] = {{2048, 1 << 17, 1 << 18}, {2048}},
    [TW_ALGORITHM_TUNED] = {{2048, 4096, 8192, 10007, 16384, 32768, 44100, 48000, 65536, 1 << 18},
                            {2048, 4096, 8192, 10007, 16384, 32768, 44100, 48000, 65536}},
};

static const Sizes thorough_sizes[TW_N_ALGORITHMS] = {
    [TW_ALGORITHM_DFT] = {{2, 3, 255, 65537}, {1, 2, 255}},
    [TW_ALGORITHM_RADIX2] = {{2, 1024, 1 << 24}, {1, 2, 1 << 20}},
    [TW_ALGORITHM_RADIX4] = {{2, 4, 8, 1024, 1 << 23, 1 << 24}, {1, 2, 1 << 20}},
    [TW_ALGORITHM_TUNED] = {{2,       3,       8,       17,      60,      64,
                             256,     509,     512,     1000,    1024,    2187,
                             15625,   28561,   30030,   65537,   1 << 17, 1000000,
                             1000003, 1 << 20, 1 << 21, 4782969, 1 << 24, 16777213},
                            {1, 2, 17, 64, 256, 1000, 1001, 1024, 2 * 1031, 1 << 20, 1000003,
                             1 << 24}},
};

TwPlan *tw_subject_plan(const TwSubject *subject, TwPlanSpec spec) {
  g_autoptr(GError) error = NULL;
  spec.algorithm = subject->algorithm;
  TwPlan *plan = tw_plan_new(subject->device, &spec, NULL, &error);
  g_assert_no_error(error);
  return plan;
}

TwTestBuffer tw_subject_transform(const TwSubject *subject, const TwTestBuffer *in,
                                  gboolean inverse) {
  g_autoptr(TwPlan) plan =
      tw_subject_plan(subject, (TwPlanSpec){.size = in->n_floats / 2, .inverse = inverse});
  TwTestBuffer out = tw_test_buffer_new(in->n_floats, 0);
  g_autoptr(GError) error = NULL;
  tw_plan_transform(plan, in->points, out.points, 1, NULL, &error);
  g_assert_no_error(error);
  return out;
}

size_t tw_subject_usual_size(const TwSubject *subject) {
  return subject->algorithm == TW_ALGORITHM_DFT ? 521 : 4096;
}

static void add_size(GArray *sizes, const TwSubject *subject, size_t size) {
  if (tw_algorithm_check_size(subject->algorithm, size, NULL))
    g_array_append_val(sizes, size);
}

static void add_listed(GArray *sizes, const TwSubject *subject, TwReduction reduction,
                       const Sizes *lists) {
  const Sizes *list = &lists[subject->algorithm];
  for (const size_t *size = reduction == TW_REDUCTION_NONE ? list->transform : list->power; *size;
       size++)
    add_size(sizes, subject, *size);
}

/* A product of small primes above `least`: sizes that a random draw would hardly ever hit. */
static size_t draw_smooth_size(size_t least) {
  static const size_t factors[] = {2, 2, 2, 2, 3, 3, 5, 5, 7, 11, 13};
  size_t size = 1;
  while (size <= least)
    size *= factors[g_test_rand_int_range(0, G_N_ELEMENTS(factors))];
  return size;
}

static void add_seeded(GArray *sizes, const TwSubject *subject) {
  int n_draws = g_test_thorough() ? 100 : 6;
  for (int i = 0; i < n_draws; i++) {
    size_t size = g_test_rand_int_range(EVERY_SIZE_UP_TO, 8 * EVERY_SIZE_UP_TO);
    add_size(sizes, subject, size);
    if (subject->algorithm == TW_ALGORITHM_TUNED)
      add_size(sizes, subject, draw_smooth_size(size));
  }
}

GArray *tw_subject_list_sizes(const TwSubject *subject, TwReduction reduction) {
  GArray *sizes = g_array_new(FALSE, FALSE, sizeof(size_t));
  if (subject->compiles) {
    add_listed(sizes, subject, reduction, few_sizes);
  } else {
    /* The direct DFT's powers are its transform inside the code that tuned takes for prime sizes,
     * and each of those two is checked at every size. */
    gboolean is_dft_power =
        subject->algorithm == TW_ALGORITHM_DFT && reduction != TW_REDUCTION_NONE;
    for (size_t size = 1; size <= (is_dft_power ? EVERY_DFT_POWER_UP_TO : EVERY_SIZE_UP_TO); size++)
      add_size(sizes, subject, size);
    add_seeded(sizes, subject);
  }
  if (!subject->compiles || g_test_thorough())
    add_listed(sizes, subject, reduction, everyday_sizes);
  if (g_test_thorough())
    add_listed(sizes, subject, reduction, thorough_sizes);
  return sizes;
}
