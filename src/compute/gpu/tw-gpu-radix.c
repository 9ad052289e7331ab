/* Launches kernels/radix2.cl and kernels/radix4.cl. */

#include "compute/gpu/tw-gpu-method.h"

#define TILE 2048 /* points, which is 16 KiB of local memory */

enum {
  BUTTERFLY4_OPERATIONS = 200,
  TILE_STAGES = 6
};

typedef struct {
  TwGpuMethod method;
  const TwGpuKernel *first, *stage;
} Radix;

static void transform_radix2(TwGpuMethod *method, TwGpuQueue *queue, size_t batch,
                             gboolean inverse) {
  const Radix *self = (Radix *)method;
  size_t size = method->size, n_points = batch * size;
  tw_gpu_launch(queue, self->first, n_points, TW_GPU_LIGHT_WORK, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_points), tw_arg_uint(size),
                tw_arg_scale(inverse, size));
  tw_gpu_queue_swap(queue);
  for (size_t span = 1; span < size; span *= 2)
    tw_gpu_launch(queue, self->stage, n_points / 2, TW_GPU_LIGHT_WORK, tw_arg_buffer(queue->data),
                  tw_arg_uint(n_points), tw_arg_uint(span), tw_arg_sign(inverse));
}

static void transform_radix4(TwGpuMethod *method, TwGpuQueue *queue, size_t batch,
                             gboolean inverse) {
  const Radix *self = (Radix *)method;
  size_t size = method->size, n_points = batch * size;
  size_t first_span = g_bit_nth_lsf(size, -1) % 2 ? 2 : 1, span = first_span;
  while (4 * span <= MIN(size, TILE))
    span *= 4;

  size_t items = self->first->block_items;
  tw_gpu_launch(queue, self->first, tw_divide_up(n_points, TILE) * items,
                TILE_STAGES * BUTTERFLY4_OPERATIONS * (TILE / 4.0) / items,
                tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare), tw_arg_uint(n_points),
                tw_arg_uint(size), tw_arg_uint(first_span), tw_arg_uint(span), tw_arg_sign(inverse),
                tw_arg_scale(inverse, size));
  tw_gpu_queue_swap(queue);
  for (; span < size; span *= 4)
    tw_gpu_launch(queue, self->stage, n_points / 4, BUTTERFLY4_OPERATIONS,
                  tw_arg_buffer(queue->data), tw_arg_uint(n_points), tw_arg_uint(span),
                  tw_arg_sign(inverse));
}

TwGpuMethod *tw_gpu_radix2_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                               GError **error) {
  Radix *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  method->transform = transform_radix2;
  if ((self->first = tw_gpu_kernel_get_plain(gpu, "radix2", "reorder", cancellable, error)) &&
      (self->stage = tw_gpu_kernel_get_plain(gpu, "radix2", "radix2_stage", cancellable, error)))
    return g_steal_pointer(&method);
  return NULL;
}

TwGpuMethod *tw_gpu_radix4_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                               GError **error) {
  Radix *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  method->transform = transform_radix4;
  TwGpuKernelSpec stage = {.files = "radix2 radix4",
                           .name = "radix4_stage",
                           .defines = "#define TILE " G_STRINGIFY(TILE) "\n"};
  TwGpuKernelSpec tile = {.files = stage.files,
                          .name = "radix4_tile",
                          .defines = stage.defines,
                          .local_bytes = TILE * sizeof(TwComplex)};
  if ((self->first = tw_gpu_kernel_get(gpu, &tile, cancellable, error)) &&
      (self->stage = tw_gpu_kernel_get(gpu, &stage, cancellable, error)))
    return g_steal_pointer(&method);
  return NULL;
}
