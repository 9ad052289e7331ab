/* Powers by way of any complex method, with the kernels of kernels/power.cl before and after it. */

#include "compute/gpu/tw-gpu-method.h"

typedef struct {
  TwGpuMethod method;
  TwGpuMethod *complex;
  const TwGpuKernel *window_pairs, *pair_powers;
} Paired;

static void power(TwGpuMethod *method, TwGpuQueue *queue, const TwGpuSegments *segments) {
  const Paired *self = (Paired *)method;
  size_t n_points = segments->n_segments * method->size;
  tw_gpu_launch(queue, self->window_pairs, n_points, TW_GPU_LIGHT_WORK, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_points), tw_arg_buffer(queue->table),
                tw_arg_uint(segments->hop), tw_arg_buffer(segments->window),
                tw_arg_uint(method->size));
  tw_gpu_queue_swap(queue);

  self->complex->transform(self->complex, queue, segments->n_segments, FALSE);

  size_t row_length = tw_row_length(method->size, method->reduction);
  size_t n_values = segments->n_segments * row_length;
  tw_gpu_launch(queue, self->pair_powers, n_values, TW_GPU_LIGHT_WORK, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_values), tw_arg_uint(method->size),
                tw_arg_uint(row_length),
                tw_arg_uint(tw_row_count_maxima(method->size, method->reduction)));
  tw_gpu_queue_swap(queue);
}

static void clear(TwGpuMethod *method) {
  g_clear_pointer(&((Paired *)method)->complex, tw_gpu_method_unref);
}

TwGpuMethod *tw_gpu_paired_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                               GError **error) {
  Paired *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  method->power = power;
  method->clear = clear;
  const char *files = "pairs power";
  if (!(self->window_pairs =
            tw_gpu_kernel_get_plain(gpu, files, "window_pairs", cancellable, error)) ||
      !(self->pair_powers =
            tw_gpu_kernel_get_plain(gpu, files, "pair_powers", cancellable, error)) ||
      !(self->complex =
            tw_gpu_method_get_complex(gpu, spec->algorithm, spec->size, cancellable, error)))
    return NULL;
  method->work_bytes = self->complex->work_bytes;
  method->table_bytes = self->complex->table_bytes;
  return g_steal_pointer(&method);
}
