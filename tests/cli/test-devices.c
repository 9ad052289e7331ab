/* What the program says when an OpenCL driver cannot work. PoCL plays the driver. */

#include "cli/cli-fixture.h"

static gboolean has_pocl(void) {
  gboolean is_there =
      run("cli devices") == 0 && g_regex_match_simple("opencl:0  cpu  (pthread|cpu)-", out, 0, 0);
  if (!is_there)
    g_test_skip("The first OpenCL device is not PoCL's.");
  return is_there;
}

static void test_dying_compiler(void) {
  if (!has_pocl())
    return;
  assert_fails("export TWIDDLE_GPU_FAULT=death; cli peaks tone.wav -b opencl", 1,
               "stopped while it compiled a kernel: injected fault");
  assert_prints(
      "export TWIDDLE_GPU_FAULT=death; cli bench -a tuned -N 16 -b opencl,cpu --repeats 1",
      "Skipped: The driver of");
  assert_fails("export TWIDDLE_GPU_FAULT=compile; cli peaks tone.wav -b opencl", 1,
               "failed to compile");
}

static void test_driver_cannot_start(void) {
  if (!has_pocl())
    return;
  assert_prints("export XDG_CACHE_HOME=$PWD/tone.wav/cache; cli devices", "cannot be written");
  assert_prints("mkdir -p none; export OCL_ICD_VENDORS=$PWD/none; cli devices",
                "No OpenCL driver is installed");
  if (run("ulimit -v 250000; cli --version") != 0) /* a sanitizer needs more */
    return;
  assert_prints("ulimit -v 250000; cli devices", "ulimit -v");
  assert_prints("ulimit -v 250000; OCL_ICD_VENDORS=pocl.icd cli devices", "ulimit -v");
  assert_fails("ulimit -v 64000000; TWIDDLE_GPU_FAULT=death cli peaks tone.wav -b opencl", 1,
               "ulimit -v");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/devices/dying-compiler", test_dying_compiler);
  g_test_add_func("/devices/driver-cannot-start", test_driver_cannot_start);
  return cli_fixture_run(argv[1]);
}
