#pragma once

#include "compute/tw-plan.h"

#ifdef __clang__
#define TW_TEST_HAS_ASAN __has_feature(address_sanitizer)
#define TW_TEST_HAS_TSAN __has_feature(thread_sanitizer)
#else
#define TW_TEST_HAS_ASAN __SANITIZE_ADDRESS__
#define TW_TEST_HAS_TSAN __SANITIZE_THREAD__
#endif

/* Real frames under a Kaiser window if there is a reduction, and otherwise complex points. */
TwPlanSpec tw_test_spec(TwAlgorithm algorithm, size_t size, TwReduction reduction);

/* Floats between two bands of guard values. All of it starts as NaN, so that a value left unwritten
 * or read from outside spoils the result. Clearing the buffer asserts that the guards are whole. */
typedef struct {
  union {
    float *floats;
    TwComplex *points;
  };
  size_t n_floats;
  float *allocation;
} TwTestBuffer;

/* The data starts `misalignment` floats past a cache line. */
TwTestBuffer tw_test_buffer_new(size_t n_floats, size_t misalignment);

/* Filled with values from −1 to 1, which follow from the test's seed. */
TwTestBuffer tw_test_buffer_new_random(size_t n_floats, size_t misalignment);

void tw_test_buffer_clear(TwTestBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwTestBuffer, tw_test_buffer_clear)

/* The relative L2 error, which is NaN if any value is. */
double tw_test_error(const float *actual, const double *expected, size_t count);

/* Fails the test, saying what was measured at which size, unless `error` is at most `tolerance`. */
void tw_test_assert_within(double error, double tolerance, const char *what, size_t size);

/* A cancellable that another thread cancels a few milliseconds from now. */
typedef struct {
  GCancellable *cancellable;
  GThread *thread;
} TwTestCanceller;

TwTestCanceller tw_test_canceller_start(void);
void tw_test_canceller_clear(TwTestCanceller *canceller);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwTestCanceller, tw_test_canceller_clear)
