#pragma once

#include "base/tw-names.h"

#define TW_MAX_SIZE ((size_t)1 << 24)
#define TW_MAX_DFT_SIZE ((size_t)1 << 20)

typedef enum {
  TW_ALGORITHM_DFT,
  TW_ALGORITHM_RADIX2,
  TW_ALGORITHM_RADIX4,
  TW_ALGORITHM_TUNED,
  TW_N_ALGORITHMS,
} TwAlgorithm;

extern const TwName tw_algorithm_names[TW_N_ALGORITHMS + 1];

static inline gboolean tw_is_power_of_two(size_t n) {
  return n && !(n & (n - 1));
}

/* Whether no prime factor is above 13. */
gboolean tw_is_smooth(size_t size);

static inline size_t tw_divide_up(size_t dividend, size_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

/* Refuses with TW_ERROR_USAGE, naming the nearest sizes that the algorithm can do. */
gboolean tw_algorithm_check_size(TwAlgorithm algorithm, size_t size, GError **error);

/* The largest relative L2 error against float64 that a result may have. */
double tw_algorithm_tolerance(TwAlgorithm algorithm, size_t size);

/* Real operations in one complex transform by the usual count: 8·N², or 5·N·log2 N. */
double tw_algorithm_flops(TwAlgorithm algorithm, size_t size);
