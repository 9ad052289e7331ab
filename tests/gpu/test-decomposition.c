/* The planner, for every size that it can meet and for devices from the least to the largest. */

#include "compute/gpu/tw-gpu-decomposition.h"

static const TwGpuLimits least = {.local_bytes = TW_GPU_LEAST_LOCAL_BYTES,
                                  .block_items = TW_GPU_LEAST_BLOCK_ITEMS};
static const TwGpuLimits laptop = {.local_bytes = 32 << 10, .block_items = 256};
static const TwGpuLimits h100 = {.local_bytes = 227 << 10, .block_items = 1024};

static void check_pass(const TwGpuLimits *limits, const TwGpuPass *pass) {
  size_t product = 1;
  for (size_t s = 0; s < pass->n_stages; s++) {
    size_t radix = pass->radices[s];
    product *= radix;
    g_assert_cmpuint(tw_gpu_inner_factor(radix), >, 0);
    g_assert_cmpuint(pass->points / radix * pass->items, >=, pass->length / radix);
  }
  g_assert_cmpuint(product, ==, pass->length);
  g_assert_cmpuint(pass->pitch, >=, pass->length + pass->gap * pass->length / pass->radices[0]);
  g_assert_cmpuint(pass->n_ffts * pass->items, <=, limits->block_items);
  g_assert_cmpuint(tw_gpu_pass_local_bytes(pass), <=, limits->local_bytes);
}

static void check_size(const TwGpuLimits *limits, size_t size) {
  for (TwInput input = TW_INPUT_COMPLEX; input <= TW_INPUT_REAL_FRAMES; input++) {
    TwGpuDecomposition decomposition = tw_gpu_decompose(limits, size, input);
    size_t product = decomposition.is_halved ? 2 : MAX(decomposition.n_folds, 1);
    for (size_t p = 0; p < decomposition.n_passes; p++) {
      check_pass(limits, &decomposition.passes[p]);
      product *= decomposition.passes[p].length;
    }
    g_assert_cmpuint(product, ==, decomposition.length);
    g_assert_true(tw_is_smooth(size) ? decomposition.length == size
                                     : decomposition.length >= 2 * size - 1);
  }
}

static void check_smooth_multiples(const TwGpuLimits *limits, size_t size, size_t least_prime) {
  static const size_t primes[] = {2, 3, 5, 7, 11, 13};
  if (g_test_thorough() || g_test_rand_int_range(0, 20) == 0)
    check_size(limits, size);
  for (size_t i = least_prime; i < G_N_ELEMENTS(primes) && size * primes[i] <= TW_MAX_SIZE; i++)
    check_smooth_multiples(limits, size * primes[i], i);
}

static void test_sizes(gconstpointer limits) {
  check_smooth_multiples(limits, 1, 0);
  for (size_t size = 1; size < TW_MAX_SIZE; size += size / 10 + 1)
    check_size(limits, size);
  check_size(limits, TW_MAX_SIZE - 1);
}

static gboolean is_fused(const TwGpuLimits *limits, size_t size) {
  TwGpuDecomposition decomposition = tw_gpu_decompose(limits, size, TW_INPUT_REAL_FRAMES);
  return tw_gpu_fits_block(&decomposition);
}

static void test_fewest_passes(void) {
  g_assert_true(is_fused(&laptop, 4096));
  g_assert_true(is_fused(&laptop, 16384));
  g_assert_true(is_fused(&h100, 16384));
  g_assert_true(is_fused(&h100, 48000));
  g_assert_true(is_fused(&h100, 65536));
  g_assert_true(is_fused(&h100, 10007));
  g_assert_cmpuint(tw_gpu_decompose(&h100, 32768, TW_INPUT_COMPLEX).n_passes, ==, 1);
  g_assert_cmpuint(tw_gpu_decompose(&h100, TW_MAX_SIZE, TW_INPUT_COMPLEX).n_passes, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/decomposition/sizes/least", &least, test_sizes);
  g_test_add_data_func("/decomposition/sizes/laptop", &laptop, test_sizes);
  g_test_add_data_func("/decomposition/sizes/h100", &h100, test_sizes);
  g_test_add_func("/decomposition/fewest-passes", test_fewest_passes);
  return g_test_run();
}
