/* What is compiled, when, and what is kept on disk. The compiler here is a stand-in that counts. */

#include "base/tw-error.h"
#include "compute/gpu/tw-gpu-cache.h"
#include "compute/gpu/tw-gpu-kernel.h"
#include "compute/gpu/tw-gpu-plan.h"
#include "gpu/tw-test-gpu.h"
#include "isolated-dirs.h"

#include <glib/gstdio.h>
#include <stdatomic.h>
#include <utime.h>

static atomic_int n_compiled;
static GMutex compiler_gate;

static GBytes *count(TwGpu *gpu, const char *source, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&compiler_gate);
  n_compiled++;
  return g_bytes_new(source, strlen(source));
}

static const TwGpuKernel *get_kernel(TwDevice *device, GCancellable *cancellable, GError **error) {
  return tw_gpu_kernel_get_plain(device->state, "dft", "dft", cancellable, error);
}

/* A new device knows only what is on disk, as after a restart. */
static int count_compiles_after_restart(void) {
  n_compiled = 0;
  g_assert_nonnull(get_kernel(tw_test_idle_device(count), NULL, NULL));
  return n_compiled;
}

static char *entry_path(const char *key) {
  return g_build_filename(g_get_user_cache_dir(), "twiddle", "kernels-1", key, NULL);
}

static void test_reused_after_restart(void) {
  g_assert_cmpint(count_compiles_after_restart(), ==, 1);
  g_assert_cmpint(count_compiles_after_restart(), ==, 0);

  TwDevice *updated = tw_test_idle_device(count);
  ((TwGpu *)updated->state)->identity[0]++;
  g_assert_nonnull(get_kernel(updated, NULL, NULL));
  g_assert_cmpint(n_compiled, ==, 1);
}

static void test_damaged(void) {
  count_compiles_after_restart();
  g_autofree char *folder = entry_path(NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_autofree char *path = entry_path(g_dir_read_name(dir));
  g_autofree char *entry = NULL;
  gsize length = 0;
  g_assert_true(g_file_get_contents(path, &entry, &length, NULL));

  entry[length - 1] ^= 1;
  const gsize lengths[] = {length, length / 2, 64, 10, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_assert_true(g_file_set_contents(path, entry, lengths[i], NULL));
    g_assert_cmpint(count_compiles_after_restart(), ==, 1);
    g_assert_cmpint(count_compiles_after_restart(), ==, 0);
  }
}

/* A file where the folder should be stops root too, as permissions would not. */
static void test_unwritable(void) {
  g_autofree char *in_the_way = g_build_filename(g_get_user_cache_dir(), "twiddle", NULL);
  g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
  g_assert_true(g_file_set_contents(in_the_way, "", 0, NULL));
  g_assert_cmpint(count_compiles_after_restart(), ==, 1);
  g_assert_cmpint(count_compiles_after_restart(), ==, 1);
}

static void test_bounded(void) {
  g_autoptr(GBytes) binary = g_bytes_new_static("binary", 6);
  g_autofree char *stale = entry_path("7");
  for (int i = 0; i <= TW_GPU_CACHE_MAX_ENTRIES; i++) {
    g_autofree char *key = g_strdup_printf("%d", i);
    g_assert_cmpint(g_file_test(stale, G_FILE_TEST_EXISTS), ==, i > 7);
    tw_gpu_cache_save(key, binary);
    g_utime(stale, &(struct utimbuf){1, 1});
  }
  g_assert_null(tw_gpu_cache_load("7"));
}

static void test_new_window_compiles_nothing(void) {
  TwDevice *device = tw_test_idle_device(count);
  g_autoptr(TwPlan) first = tw_test_plan(device, TW_ALGORITHM_TUNED, 1031, TW_REDUCTION_POWER_MAX);
  TwPlanSpec spec = first->spec;
  spec.window.beta++;
  n_compiled = 0;
  g_autoptr(TwPlan) second = tw_plan_new(device, &spec, NULL, NULL);
  g_assert_cmpint(n_compiled, ==, 0);
  g_assert_true(((TwGpuPlan *)first->state)->method == ((TwGpuPlan *)second->state)->method);
}

static void test_cancelled_compile_goes_on(void) {
  TwDevice *device = tw_test_idle_device(count);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  n_compiled = 0;

  g_mutex_lock(&compiler_gate);
  g_assert_null(get_kernel(device, cancellable, &error));
  g_mutex_unlock(&compiler_gate);
  g_assert_true(tw_error_is_cancelled(error));
  g_assert_nonnull(get_kernel(device, NULL, NULL));
  g_assert_cmpint(n_compiled, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/kernel-cache/reused-after-restart", test_reused_after_restart);
  g_test_add_func("/kernel-cache/damaged", test_damaged);
  g_test_add_func("/kernel-cache/unwritable", test_unwritable);
  g_test_add_func("/kernel-cache/bounded", test_bounded);
  g_test_add_func("/kernel-cache/new-window-compiles-nothing", test_new_window_compiles_nothing);
  g_test_add_func("/kernel-cache/cancelled-compile-goes-on", test_cancelled_compile_goes_on);
  return g_test_run();
}
