/* cuFFT as a method of the GPU engine, so that it has the same transfers and the same clock as our
 * own kernels. For powers it runs between those of gpu/kernels/cufft.cl. */

#include "compute/cuda/tw-cuda.h"
#include "compute/gpu/tw-gpu-plan.h"

#include <glib/gi18n.h>

enum {
  EACH = 8,          /* as in cufft.cl */
  UNIT_ITEMS = 4096, /* enough to hide the memory's latency */
};

/* A cuFFT plan is for one batch, and its work area for one stream at a time. */
typedef struct {
  const TwGpuQueue *queue;
  size_t batch;
  int plan;
} Handle;

typedef struct {
  TwGpuMethod method;
  const TwGpuKernel *window_frames, *segment_powers, *divide_by_size;
  GMutex mutex;
  GArray *handles;
} Cufft;

static gboolean check(TwGpuQueue *queue, int status) {
  if (status == 0)
    return TRUE;
  if (status == TW_CUFFT_ALLOC_FAILED)
    return tw_gpu_fail_memory(queue->gpu, &queue->error);
  g_autofree char *cause = g_strdup_printf(_("cuFFT error %d"), status);
  return tw_gpu_fail(queue->gpu, cause, &queue->error);
}

/* Called before the device's clock starts, so that planning never counts as cuFFT's compute. */
static gboolean get_plan(Cufft *self, TwGpuQueue *queue, size_t batch, int *plan) {
  if (queue->error || !tw_cuda_check(queue->gpu, tw_cuda_enter(queue->gpu), &queue->error))
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
  for (guint i = 0; i < self->handles->len; i++) {
    const Handle *known = &g_array_index(self->handles, Handle, i);
    if (known->queue == queue && known->batch == batch) {
      *plan = known->plan;
      return TRUE;
    }
  }
  int type = self->method.input == TW_INPUT_COMPLEX ? TW_CUFFT_C2C : TW_CUFFT_R2C;
  if (!check(queue, tw_cufft.cufftPlan1d(plan, self->method.size, type, batch)))
    return FALSE;
  g_array_append_vals(self->handles, &(Handle){.queue = queue, .batch = batch, .plan = *plan}, 1);
  return check(queue, tw_cufft.cufftSetStream(*plan, tw_cuda_stream_of(queue)));
}

static void transform(TwGpuMethod *method, TwGpuQueue *queue, size_t batch, gboolean inverse) {
  Cufft *self = (Cufft *)method;
  size_t n_points = batch * method->size;
  int plan;
  if (!get_plan(self, queue, batch, &plan) || !tw_gpu_queue_begin_compute(queue))
    return;
  check(queue, tw_cufft.cufftExecC2C(plan, queue->data, queue->spare,
                                     inverse ? TW_CUFFT_INVERSE : TW_CUFFT_FORWARD));
  tw_gpu_queue_swap(queue);
  if (inverse)
    tw_gpu_launch(queue, self->divide_by_size, n_points, TW_GPU_LIGHT_WORK,
                  tw_arg_buffer(queue->data), tw_arg_uint(n_points));
}

static void power(TwGpuMethod *method, TwGpuQueue *queue, const TwGpuSegments *segments) {
  Cufft *self = (Cufft *)method;
  size_t n_samples = segments->n_frames * method->size;
  size_t n_values = segments->n_segments * tw_bin_count(method->size);
  int plan;
  if (!get_plan(self, queue, segments->n_frames, &plan))
    return;
  tw_gpu_launch(queue, self->window_frames, tw_divide_up(n_samples, EACH), TW_GPU_LIGHT_WORK,
                tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare), tw_arg_uint(n_samples),
                tw_arg_uint(segments->hop), tw_arg_buffer(segments->window));
  if (tw_gpu_queue_begin_compute(queue))
    check(queue, tw_cufft.cufftExecR2C(plan, queue->spare, queue->data));
  tw_gpu_launch(queue, self->segment_powers, n_values, TW_GPU_LIGHT_WORK + 4.0 * segments->longest,
                tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare), tw_arg_uint(n_values),
                tw_arg_buffer(queue->table),
                tw_arg_uint(method->reduction == TW_REDUCTION_POWER_MAX));
  tw_gpu_queue_swap(queue);
}

static void clear(TwGpuMethod *method) {
  Cufft *self = (Cufft *)method;
  tw_cuda_enter(method->gpu);
  for (guint i = 0; i < self->handles->len; i++)
    tw_cufft.cufftDestroy(g_array_index(self->handles, Handle, i).plan);
  g_array_unref(self->handles);
  g_mutex_clear(&self->mutex);
}

static const TwGpuKernel *get_kernel(const TwGpuMethod *method, const char *name,
                                     GCancellable *cancellable, GError **error) {
  g_autofree char *defines = g_strdup_printf("#define SIZE %zu\n", method->size);
  TwGpuKernelSpec spec = {.files = "pairs cufft", .name = name, .defines = defines};
  return tw_gpu_kernel_get(method->gpu, &spec, cancellable, error);
}

static TwGpuMethod *method_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                               GError **error) {
  Cufft *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  g_mutex_init(&self->mutex);
  self->handles = g_array_new(FALSE, FALSE, sizeof(Handle));
  method->transform = transform;
  method->power = power;
  method->clear = clear;
  if (spec->input == TW_INPUT_REAL_FRAMES) {
    method->work_bytes = tw_bin_count(spec->size) * sizeof(TwComplex);
    method->parallel_segments =
        tw_divide_up(gpu->limits.units * UNIT_ITEMS, tw_bin_count(spec->size));
    if (!(self->window_frames = get_kernel(method, "window_frames", cancellable, error)) ||
        !(self->segment_powers = get_kernel(method, "segment_powers", cancellable, error)))
      return NULL;
  } else if (spec->inverse &&
             !(self->divide_by_size = get_kernel(method, "divide_by_size", cancellable, error))) {
    return NULL;
  }
  return g_steal_pointer(&method);
}

static gpointer plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error) {
  TwGpuMethod *method = method_new(device->state, spec, cancellable, error);
  return tw_gpu_plan_new(method, spec, cancellable, error);
}

static gboolean probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  return tw_cuda_probe_peer(backend, devices, error) &&
         tw_cufft_api_load(tw_cuda_driver_major(), error);
}

const TwBackend tw_cufft_backend = {
    .name = "cufft",
    .label = "cuFFT",
    .is_peer = TRUE,
    .probe = probe,
    .open = tw_cuda_open_peer,
    .plan = plan,
    .transform = tw_gpu_transform,
    .power = tw_gpu_power,
    .free_plan = tw_gpu_free_plan,
};
