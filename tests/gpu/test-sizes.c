/* Each size of the tuned algorithm has kernels of its own, so this tries hundreds on every real
 * GPU. They are dealt into parts, such as /sizes/cuda/3, which -p can run side by side. */

#include "gpu/tw-test-gpu.h"

#include <math.h>

enum {
  N_PARTS = 8,
  EVERY_SIZE_UP_TO = 128,
  N_DRAWS = 8,
  LONGEST_DRAW_BITS = 18
};

typedef struct {
  TwDevice *device;
  size_t number;
} Part;

static void check(const Part *part, size_t size) {
  tw_test_check(part->device, TW_ALGORITHM_TUNED, size, TW_REDUCTION_NONE);
  tw_test_check(part->device, TW_ALGORITHM_TUNED, size,
                g_test_rand_bit() ? TW_REDUCTION_POWER_SUM : TW_REDUCTION_POWER_MAX);
}

static size_t smooth_at_most(size_t size) {
  while (!tw_is_smooth(size))
    size--;
  return size;
}

static void test_part(gconstpointer data) {
  const Part *part = data;
  if (!part->device) {
    g_test_skip("This needs a GPU and -m thorough.");
    return;
  }
  for (size_t size = 1 + part->number; size <= EVERY_SIZE_UP_TO; size += N_PARTS)
    check(part, size);
  for (int i = 0; i < N_DRAWS; i++) {
    size_t size = exp2(g_test_rand_double_range(7, LONGEST_DRAW_BITS));
    check(part, size);
    check(part, smooth_at_most(size));
  }

  /* Sizes that fill local memory, or just fail to, as a whole, in halves or as a convolution. */
  size_t fills = ((TwGpu *)part->device->state)->limits.local_bytes / sizeof(TwComplex);
  const size_t edges[N_PARTS] = {fills,     fills - 1,          fills * 16 / 17,
                                 2 * fills, fills / 2,          fills / 4 * fills / 32,
                                 20480,     2 * fills * 16 / 17};
  check(part, smooth_at_most(edges[part->number]));
  check(part, smooth_at_most(edges[part->number]) / 2 - 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++) {
    const char *name = tw_backend_get_name(*backend);
    TwDevice *device = g_test_thorough() ? tw_device_find(name, NULL) : NULL;
    for (size_t i = 0; *backend != &tw_cpu_backend && i < N_PARTS; i++) {
      g_autofree char *path = g_strdup_printf("/sizes/%s/%zu", name, i);
      Part part = {.device = device && device->kind == TW_DEVICE_GPU ? device : NULL, .number = i};
      g_test_add_data_func_full(path, g_memdup2(&part, sizeof part), test_part, g_free);
    }
  }
  return g_test_run();
}
