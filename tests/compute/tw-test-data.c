#include "compute/tw-test-data.h"

#include "base/tw-memory.h"

#include <math.h>

#if TW_TEST_HAS_ASAN
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size)
#define ASAN_UNPOISON_MEMORY_REGION(address, size)
#endif

/* A float of four such bytes is a NaN that arithmetic never makes afresh. */
enum {
  GUARD_FLOATS = 256,
  GUARD_BYTE = 0xff
};

TwTestBuffer tw_test_buffer_new(size_t n_floats, size_t misalignment) {
  size_t before = GUARD_FLOATS + misalignment, total = before + n_floats + GUARD_FLOATS;
  float *allocation = tw_new(float, total, NULL);
  g_assert_nonnull(allocation);
  memset(allocation, GUARD_BYTE, total * sizeof(float));
  ASAN_POISON_MEMORY_REGION(allocation, before * sizeof(float));
  ASAN_POISON_MEMORY_REGION(allocation + before + n_floats, GUARD_FLOATS * sizeof(float));
  return (TwTestBuffer){
      .floats = allocation + before, .n_floats = n_floats, .allocation = allocation};
}

TwTestBuffer tw_test_buffer_new_random(size_t n_floats, size_t misalignment) {
  TwTestBuffer buffer = tw_test_buffer_new(n_floats, misalignment);
  g_autoptr(GRand) generator = g_rand_new_with_seed(g_test_rand_int());
  for (size_t i = 0; i < n_floats; i++)
    buffer.floats[i] = (gint32)g_rand_int(generator) * 0x1p-31F;
  return buffer;
}

static void assert_guard(const float *first, const float *end) {
  ASAN_UNPOISON_MEMORY_REGION(first, (end - first) * sizeof(float));
  for (const guint8 *byte = (const guint8 *)first; byte < (const guint8 *)end; byte++)
    g_assert_cmphex(*byte, ==, GUARD_BYTE);
}

void tw_test_buffer_clear(TwTestBuffer *buffer) {
  const float *end = buffer->floats + buffer->n_floats;
  assert_guard(buffer->allocation, buffer->floats);
  assert_guard(end, end + GUARD_FLOATS);
  g_free(buffer->allocation);
}

double tw_test_error(const float *actual, const double *expected, size_t count) {
  double error = 0, norm = 0;
  for (size_t i = 0; i < count; i++) {
    error += (actual[i] - expected[i]) * (actual[i] - expected[i]);
    norm += expected[i] * expected[i];
  }
  return error == 0 ? 0 : sqrt(error / norm);
}

void tw_test_assert_within(double error, double tolerance, const char *what, size_t size) {
  if (error <= tolerance)
    return;
  g_test_message("%s at N = %zu: error %.3g, allowed %.3g", what, size, error, tolerance);
  g_test_fail();
}

static gpointer cancel_soon(gpointer cancellable) {
  g_usleep(5 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel(cancellable);
  return NULL;
}

TwTestCanceller tw_test_canceller_start(void) {
  GCancellable *cancellable = g_cancellable_new();
  return (TwTestCanceller){.cancellable = cancellable,
                           .thread = g_thread_new("canceller", cancel_soon, cancellable)};
}

void tw_test_canceller_clear(TwTestCanceller *canceller) {
  g_thread_join(canceller->thread);
  g_object_unref(canceller->cancellable);
}

TwPlanSpec tw_test_spec(TwAlgorithm algorithm, size_t size, TwReduction reduction) {
  return (TwPlanSpec){
      .size = size,
      .algorithm = algorithm,
      .input = reduction == TW_REDUCTION_NONE ? TW_INPUT_COMPLEX : TW_INPUT_REAL_FRAMES,
      .reduction = reduction,
      .window = {.kind = TW_WINDOW_KAISER, .beta = 3},
  };
}
