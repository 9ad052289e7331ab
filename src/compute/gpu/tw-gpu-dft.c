/* Launches kernels/dft.cl. */

#include "compute/gpu/tw-gpu-method.h"

enum {
  TERMS_A_LAUNCH = 16384,
  TERM_OPERATIONS = 20
};

typedef struct {
  TwGpuMethod method;
  const TwGpuKernel *fill_roots, *dft;
  gpointer roots;
} Dft;

static void transform(TwGpuMethod *method, TwGpuQueue *queue, size_t batch, gboolean inverse) {
  const Dft *self = (Dft *)method;
  size_t size = method->size, n_points = batch * size;
  for (size_t first = 0; first < size; first += TERMS_A_LAUNCH) {
    size_t end = MIN(first + TERMS_A_LAUNCH, size);
    tw_gpu_launch(queue, self->dft, n_points, (end - first) * TERM_OPERATIONS,
                  tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare), tw_arg_uint(n_points),
                  tw_arg_buffer(self->roots), tw_arg_uint(size), tw_arg_uint(first),
                  tw_arg_uint(end), tw_arg_sign(inverse), tw_arg_scale(inverse, size));
  }
  tw_gpu_queue_swap(queue);
}

static void fill_roots(TwGpuQueue *queue, size_t task, gpointer data) {
  const Dft *self = data;
  tw_gpu_launch(queue, self->fill_roots, self->method.size, TW_GPU_LIGHT_WORK,
                tw_arg_buffer(self->roots), tw_arg_uint(self->method.size));
}

static void clear(TwGpuMethod *method) {
  tw_gpu_free_buffer(method->gpu, ((Dft *)method)->roots);
}

TwGpuMethod *tw_gpu_dft_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                            GError **error) {
  Dft *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  method->transform = transform;
  method->clear = clear;
  if ((self->fill_roots = tw_gpu_kernel_get_plain(gpu, "dft", "fill_roots", cancellable, error)) &&
      (self->dft = tw_gpu_kernel_get_plain(gpu, "dft", "dft", cancellable, error)) &&
      (self->roots = tw_gpu_method_new_table(method, spec->size, error)) &&
      tw_gpu_run_task(gpu, fill_roots, self, cancellable, error))
    return g_steal_pointer(&method);
  return NULL;
}
