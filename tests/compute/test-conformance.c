/* Every check on every device, instruction set and algorithm. A path reads
 * /conformance/cpu-avx2/tuned/forward or /conformance/opencl:0/classroom/no-digit-reversal.
 * -p takes one check or its folder, and -r any higher folder, such as /conformance/cuda:0.
 * With -m thorough the sizes reach 2^24. */

#include "compute/cpu/tw-isa.h"
#include "compute/tw-conformance.h"
#include "compute/tw-opencl-leaks.h"
#include "compute/tw-resident.h"

#include <complex.h>

typedef struct {
  TwSubject subject;
  TwIsa isa;
  const TwCheck *check;
} Case;

/* GTest frees the data only of the tests that it runs, so it is all kept here instead. */
static GPtrArray *test_data;

static void add_test(const char *path, gpointer data, GTestDataFunc func) {
  g_ptr_array_add(test_data, data);
  g_test_add_data_func(path, data, func);
}

static void run_case(gconstpointer data) {
  const Case *test = data;
  g_assert_true(tw_isa_set(test->isa, NULL));
  test->check->run(&test->subject);
}

static void add_checks(const char *target, const char *topic, Case test, const TwCheck *checks) {
  for (test.check = checks; test.check->name; test.check++) {
    g_autofree char *path =
        g_strdup_printf("/conformance/%s/%s/%s", target, topic, test.check->name);
    add_test(path, g_memdup2(&test, sizeof test), run_case);
  }
}

static void add_target(const char *target, Case test) {
  add_checks(target, "window", test, tw_window_checks);
  add_checks(target, "classroom", test, tw_classroom_checks);
  for (TwAlgorithm algorithm = 0; algorithm < TW_N_ALGORITHMS; algorithm++) {
    const char *name = tw_algorithm_names[algorithm].name;
    test.subject.algorithm = algorithm;
    add_checks(target, name, test, tw_transform_checks);
    add_checks(target, name, test, tw_power_checks);
    add_checks(target, name, test, tw_run_checks);
    if (tw_backend_can_keep(test.subject.device->backend))
      add_checks(target, name, test, tw_resident_checks);
  }
}

static void skip(gconstpointer reason) {
  g_test_skip(reason);
}

static void add_missing(const char *target, const GError *error) {
  g_autofree char *path = g_strdup_printf("/conformance/%s/available", target);
  add_test(path, g_strdup(error->message), skip);
}

static void add_instruction_sets(TwDevice *cpu) {
  for (TwIsa isa = 0; isa < TW_N_ISAS; isa++) {
    g_autofree char *target = g_strconcat("cpu-", tw_isa_names[isa].name, NULL);
    g_autoptr(GError) error = NULL;
    if (tw_isa_set(isa, &error))
      add_target(target, (Case){.subject.device = cpu, .isa = isa});
    else
      add_missing(target, error);
  }
}

static void add_backend(const TwBackend *backend) {
  g_autoptr(GError) error = NULL;
  const GPtrArray *devices = tw_backend_get_devices(backend, &error);
  if (!devices)
    add_missing(tw_backend_get_name(backend), error);
  for (guint i = 0; devices && i < devices->len; i++) {
    TwDevice *device = devices->pdata[i];
    if (g_str_equal(device->id, "cpu"))
      add_instruction_sets(device);
    else
      add_target(device->id, (Case){.subject = {.device = device, .compiles = TRUE}});
  }
}

/* Everything else leans on the reference, so it answers to the definition itself. */
static void test_reference(void) {
  for (size_t size = 1; size <= 70; size++) {
    g_auto(TwTestBuffer) in = tw_test_buffer_new_random(2 * size, 0);
    g_autofree double *bins = tw_test_reference_transform(in.points, size, 1, FALSE);
    for (size_t k = 0; k < size; k++) {
      complex double sum = 0;
      for (size_t n = 0; n < size; n++)
        sum += (in.points[n].re + I * in.points[n].im) *
               cexp(-2 * G_PI * I * (double)(n * k % size) / (double)size);
      g_assert_cmpfloat(cabs(bins[2 * k] + I * bins[2 * k + 1] - sum), <, 1e-12);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(GPtrArray) owned = test_data = g_ptr_array_new_with_free_func(g_free);
  g_test_add_func("/conformance/reference", test_reference);
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++)
    add_backend(*backend);
#ifdef COUNTS_OPENCL_OBJECTS
  g_test_add_func("/afterwards/opencl-leaks", tw_test_opencl_leaks);
#endif
  return g_test_run();
}
