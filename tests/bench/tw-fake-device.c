#include "tw-fake-device.h"

#include "base/tw-error.h"
#include "compute/tw-backend.h"

typedef struct {
  TwPlan *real;
  gboolean is_warm;
} FakePlan;

static double now;

double tw_fake_clock(void) {
  return now;
}

static gpointer plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error) {
  TwPlanSpec quick = *spec;
  quick.algorithm = TW_ALGORITHM_TUNED;
  FakePlan fake_plan = {.real = tw_plan_new(tw_device_find("cpu", NULL), &quick, NULL, NULL)};
  now += ((TwFake *)device->state)->planning;
  return g_memdup2(&fake_plan, sizeof fake_plan);
}

static void free_plan(gpointer state) {
  tw_plan_unref(((FakePlan *)state)->real);
  g_free(state);
}

static gboolean take_time(const TwPlan *plan, const TwBenchCase *work, const TwRun *run,
                          GError **error) {
  TwFake *fake = plan->device->state;
  FakePlan *state = plan->state;
  TwTiming timing = {.upload = fake->upload, .compute = fake->compute, .download = fake->download};
  timing.compute += fake->per_flop * tw_bench_flops(plan->spec.algorithm, work);
  timing.compute += state->is_warm ? 0 : fake->first_call;
  if (run->timing && state->is_warm && fake->n_extra)
    timing.compute += fake->extra[fake->n_timed_calls++ % fake->n_extra];
  if (run->timing)
    *run->timing = timing;
  state->is_warm = TRUE;

  double total = timing.upload + timing.compute + timing.download;
  now += total;
  fake->n_calls++;
  fake->longest_call = MAX(fake->longest_call, total);
  if (fake->on_call)
    fake->on_call(fake, run);
  return fake->fault != TW_FAULT_LOST || tw_fail(error, TW_ERROR_DEVICE, "The device was lost.");
}

static gboolean transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                          const TwRun *run, GError **error) {
  TwFault fault = ((TwFake *)plan->device->state)->fault;
  if (fault != TW_FAULT_SILENT)
    tw_plan_transform(((FakePlan *)plan->state)->real, in, out, batch, NULL, NULL);
  if (fault == TW_FAULT_ONE_NUMBER)
    out[batch * plan->spec.size - 1].im += 1;
  return take_time(plan, &(TwBenchCase){TW_WORKLOAD_BATCH, plan->spec.size, batch}, run, error);
}

static gboolean power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                      GError **error) {
  TwFault fault = ((TwFake *)plan->device->state)->fault;
  if (fault != TW_FAULT_SILENT)
    tw_plan_power(((FakePlan *)plan->state)->real, frames, rows, NULL, NULL);
  if (fault == TW_FAULT_ONE_NUMBER)
    rows[plan->spec.size / 2] *= 1.01f;
  return take_time(plan, &(TwBenchCase){TW_WORKLOAD_SPECTRUM, plan->spec.size, frames->n_frames},
                   run, error);
}

TwBenchRequest *tw_fake_request_new(size_t size) {
  TwBenchRequest *request = tw_bench_request_new();
  g_array_append_val(request->sizes, size);
  tw_bench_request_use_only(request, tw_bench_method_for_algorithm(TW_ALGORITHM_TUNED));
  request->repeats = 5;
  request->clock = tw_fake_clock;
  return request;
}

void tw_fake_join(TwFake *fake, TwBenchRequest *request) {
  static const TwBackend backend = {
      .name = "fake", .plan = plan, .transform = transform, .power = power, .free_plan = free_plan};
  fake->device = (TwDevice){.backend = &backend, .state = fake};
  TwBenchDevice *device =
      tw_bench_device_new(fake->id, "=Fake \"<1>\" & Co", fake->kind, fake->is_peer);
  device->handle = &fake->device;
  g_ptr_array_add(request->devices, device);
}

void tw_fake_sweep_to(TwBenchRequest *request, size_t last) {
  for (size_t size = 4 * g_array_index(request->sizes, size_t, 0); size <= last; size *= 4)
    g_array_append_val(request->sizes, size);
}

TwBenchReport *tw_fake_run(const TwBenchRequest *request) {
  g_autoptr(GError) error = NULL;
  TwBenchReport *report = tw_bench_run(request, NULL, NULL, &error);
  g_assert_no_error(error);
  return report;
}

TwBenchReport *tw_fake_sweep(void) {
  static TwFake fakes[] = {
      {.id = "cpu", .planning = 1e-6, .compute = 1e-3, .per_flop = 1e-7},
      {.id = "cuda:0",
       .kind = TW_DEVICE_GPU,
       .planning = 0.5,
       .upload = 5e-3,
       .compute = 2e-3,
       .download = 3e-3},
      {.id = "opencl:0", .kind = TW_DEVICE_GPU, .compute = 1e-3, .fault = TW_FAULT_SILENT},
      {.id = "opencl:1", .compute = 1e-3, .fault = TW_FAULT_LOST},
      {.id = "fftw", .is_peer = TRUE, .compute = 2e-3, .per_flop = 1.5e-7},
  };
  g_autoptr(TwBenchRequest) request = tw_fake_request_new(16);
  tw_fake_sweep_to(request, 65536);
  g_ptr_array_insert(request->methods, 0,
                     (gpointer)tw_bench_method_for_algorithm(TW_ALGORITHM_DFT));
  for (size_t i = 0; i < G_N_ELEMENTS(fakes); i++)
    tw_fake_join(&fakes[i], request);
  return tw_fake_run(request);
}
