#include "bench/runner/tw-bench-series.h"

#define SMALLEST_AWKWARD_SIZE 256

void tw_bench_append_doublings(GArray *counts, size_t first, size_t last) {
  for (size_t count = first; count <= last; count *= 2)
    g_array_append_val(counts, count);
}

static gboolean is_prime(size_t odd) {
  for (size_t factor = 3; factor * factor <= odd; factor += 2)
    if (odd % factor == 0)
      return FALSE;
  return TRUE;
}

void tw_bench_append_awkward_sizes(GArray *sizes, size_t last) {
  for (size_t power = SMALLEST_AWKWARD_SIZE; power <= MAX(last, SMALLEST_AWKWARD_SIZE);
       power *= 2) {
    size_t between[] = {power, power / 4 * 5 + 1, power / 2 * 3};
    while (!is_prime(between[1]))
      between[1] += 2;
    g_array_append_vals(sizes, between,
                        power == SMALLEST_AWKWARD_SIZE || 2 * power <= last ? 3 : 1);
  }
}
