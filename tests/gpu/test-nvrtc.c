/* Every kernel compiles as CUDA, which needs the toolkit but no GPU. */

#include "base/tw-error.h"
#include "compute/cuda/tw-cuda-api.h"
#include "compute/cuda/tw-nvrtc.h"
#include "compute/gpu/tw-gpu-kernel.h"
#include "gpu/tw-test-gpu.h"
#include "isolated-dirs.h"

enum {
  NEWEST_MAJOR = 20,
  CAPABILITY = 80,
  UNKNOWN_CAPABILITY = 999
};

static GString *compiled; /* all the source so far */

static GBytes *compile(TwGpu *gpu, const char *source, GError **error) {
  g_string_append(compiled, source);
  /* Many GPUs have no double precision, and PoCL would not show that a kernel needs it. */
  g_autoptr(GBytes) ptx = tw_nvrtc_compile(gpu, UNKNOWN_CAPABILITY, source, NULL);
  g_assert_true(!ptx || !strstr(g_bytes_get_data(ptx, NULL), ".f64"));
  return tw_nvrtc_compile(gpu, CAPABILITY, source, error);
}

static TwDevice *new_device(void) {
  g_autoptr(GError) error = NULL;
  if (tw_nvrtc_api_load(NEWEST_MAJOR, CAPABILITY, &error))
    return tw_test_idle_device(compile);
  g_test_skip("The CUDA Toolkit is not installed.");
  return NULL;
}

static void test_every_kernel(void) {
  static const TwPlanSpec specs[] = {
      {.size = 8,
       .algorithm = TW_ALGORITHM_DFT,
       .input = TW_INPUT_REAL_FRAMES,
       .reduction = TW_REDUCTION_POWER_SUM},
      {.size = 8, .algorithm = TW_ALGORITHM_RADIX2},
      {.size = 8, .algorithm = TW_ALGORITHM_RADIX4},
      {.size = 1, .algorithm = TW_ALGORITHM_TUNED},
      {.size = 256,
       .algorithm = TW_ALGORITHM_TUNED,
       .input = TW_INPUT_REAL_FRAMES,
       .reduction = TW_REDUCTION_POWER_SUM},
      {.size = 17,
       .algorithm = TW_ALGORITHM_TUNED,
       .input = TW_INPUT_REAL_FRAMES,
       .reduction = TW_REDUCTION_POWER_MAX},
      {.size = 32768, .algorithm = TW_ALGORITHM_TUNED},
      {.size = 48000,
       .algorithm = TW_ALGORITHM_TUNED,
       .input = TW_INPUT_REAL_FRAMES,
       .reduction = TW_REDUCTION_POWER_MAX},
      {.size = 30030, .algorithm = TW_ALGORITHM_TUNED},
  };
  TwDevice *device = new_device();
  if (!device)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(specs); i++)
    tw_plan_unref(tw_test_plan(device, specs[i].algorithm, specs[i].size, specs[i].reduction));
  g_autoptr(GError) error = NULL;
  TwGpuKernelSpec peer = {
      .files = "pairs cufft", .name = "window_frames", .defines = "#define SIZE 8\n"};
  tw_gpu_kernel_get(device->state, &peer, NULL, &error);
  g_assert_no_error(error);
  for (TwWidth width = TW_WIDTH_16_BITS; width <= TW_WIDTH_FLOAT; width++) {
    g_autoptr(TwResident) resident = tw_resident_new(device, width, 1, 1, NULL, &error);
    g_assert_no_error(error);
  }

  g_assert_nonnull(tw_gpu_kernel_get_plain(device->state, "limits", "copy", NULL, NULL));
  g_auto(GStrv) files = g_resources_enumerate_children("/org/twiddle/Twiddle/kernels", 0, NULL);
  for (char **file = files; *file; file++) {
    g_autofree char *quoted = g_strdup_printf("#line 1 \"%s\"", *file);
    if (!strstr(compiled->str, quoted))
      g_test_fail_printf("%s was never compiled", *file);
  }
}

static void test_newer_chip_gets_ptx(void) {
  TwDevice *device = new_device();
  if (!device)
    return;
  g_autoptr(GBytes) ptx = tw_nvrtc_compile(device->state, UNKNOWN_CAPABILITY,
                                           "extern \"C\" __global__ void idle() {}", NULL);
  g_assert_nonnull(strstr(g_bytes_get_data(ptx, NULL), ".entry idle"));
  g_assert_cmpint(tw_nvrtc_target(10), ==, 0);
}

static void test_failure_quotes_compiler(void) {
  TwDevice *device = new_device();
  if (!device)
    return;
  g_autoptr(GError) error = NULL;
  g_assert_null(tw_nvrtc_compile(device->state, CAPABILITY, "#error on purpose\n", &error));
  g_assert_error(error, TW_ERROR, TW_ERROR_DEVICE);
  g_assert_nonnull(strstr(error->message, "on purpose"));
}

static void test_toolkit_suits_card(void) {
  g_assert_cmpint(tw_cuda_choose_toolkit(13, 37), ==, 11);
  g_assert_cmpint(tw_cuda_choose_toolkit(13, 61), ==, 12);
  g_assert_cmpint(tw_cuda_choose_toolkit(13, 70), ==, 12);
  g_assert_cmpint(tw_cuda_choose_toolkit(13, 75), ==, 13);
  g_assert_cmpint(tw_cuda_choose_toolkit(11, 61), ==, 11);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  compiled = g_string_new(NULL);
  g_test_add_func("/nvrtc/every-kernel", test_every_kernel);
  g_test_add_func("/nvrtc/newer-chip-gets-ptx", test_newer_chip_gets_ptx);
  g_test_add_func("/nvrtc/failure-quotes-compiler", test_failure_quotes_compiler);
  g_test_add_func("/nvrtc/toolkit-suits-card", test_toolkit_suits_card);
  return g_test_run();
}
