/* Launches kernels/bluestein.cl. */

#include "compute/gpu/tw-gpu-decomposition.h"
#include "compute/gpu/tw-gpu-method.h"

typedef struct {
  TwGpuMethod method;
  TwGpuMethod *fft;
  const TwGpuKernel *modulate;
  gpointer chirp, filter;
} Bluestein;

typedef struct {
  TwGpuMethod *fft;
  size_t size;
  const TwGpuKernel *fill_chirp, *keep_filter;
  gpointer chirp, filter;
} Fill;

typedef struct {
  size_t in_length, out_length;
  gpointer factors;
  gboolean conjugates_in, conjugates_out, divides;
} Modulation;

static void fill_tables(TwGpuQueue *queue, size_t task, gpointer data) {
  const Fill *fill = data;
  size_t length = fill->fft->size;
  tw_gpu_queue_reserve(queue, fill->fft->work_bytes);
  tw_gpu_launch(queue, fill->fill_chirp, length, TW_GPU_LIGHT_WORK, tw_arg_buffer(fill->chirp),
                tw_arg_buffer(queue->data), tw_arg_uint(length), tw_arg_uint(fill->size));
  fill->fft->transform(fill->fft, queue, 1, FALSE);
  tw_gpu_launch(queue, fill->keep_filter, length, TW_GPU_LIGHT_WORK, tw_arg_buffer(queue->data),
                tw_arg_buffer(fill->filter), tw_arg_uint(length));
}

gboolean tw_gpu_fill_chirp(TwGpuMethod *fft, size_t size, gpointer chirp, gpointer filter,
                           GCancellable *cancellable, GError **error) {
  TwGpu *gpu = fft->gpu;
  Fill fill = {.fft = fft, .size = size, .chirp = chirp, .filter = filter};
  return (fill.fill_chirp =
              tw_gpu_kernel_get_plain(gpu, "bluestein", "fill_chirp", cancellable, error)) &&
         (fill.keep_filter =
              tw_gpu_kernel_get_plain(gpu, "bluestein", "keep_filter", cancellable, error)) &&
         tw_gpu_run_task(gpu, fill_tables, &fill, cancellable, error);
}

static void modulate(const Bluestein *self, TwGpuQueue *queue, size_t batch, Modulation step) {
  size_t n_points = batch * step.out_length;
  tw_gpu_launch(queue, self->modulate, n_points, TW_GPU_LIGHT_WORK, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_points), tw_arg_uint(step.in_length),
                tw_arg_uint(step.out_length), tw_arg_buffer(step.factors),
                tw_arg_sign(step.conjugates_in), tw_arg_sign(step.conjugates_out),
                tw_arg_scale(step.divides, self->method.size));
  tw_gpu_queue_swap(queue);
}

/* The second FFT is an inverse one, by way of conjugates. */
static void transform(TwGpuMethod *method, TwGpuQueue *queue, size_t batch, gboolean inverse) {
  const Bluestein *self = (Bluestein *)method;
  size_t size = method->size, length = self->fft->size;
  modulate(self, queue, batch,
           (Modulation){.in_length = size,
                        .out_length = length,
                        .factors = self->chirp,
                        .conjugates_in = inverse});
  self->fft->transform(self->fft, queue, batch, FALSE);
  modulate(self, queue, batch,
           (Modulation){.in_length = length,
                        .out_length = length,
                        .factors = self->filter,
                        .conjugates_out = TRUE});
  self->fft->transform(self->fft, queue, batch, FALSE);
  modulate(self, queue, batch,
           (Modulation){.in_length = length,
                        .out_length = size,
                        .factors = self->chirp,
                        .conjugates_in = TRUE,
                        .conjugates_out = inverse,
                        .divides = inverse});
}

static void clear(TwGpuMethod *method) {
  Bluestein *self = (Bluestein *)method;
  g_clear_pointer(&self->fft, tw_gpu_method_unref);
  tw_gpu_free_buffer(method->gpu, self->chirp);
  tw_gpu_free_buffer(method->gpu, self->filter);
}

TwGpuMethod *tw_gpu_bluestein_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                                  GError **error) {
  size_t length = tw_gpu_decompose(&gpu->limits, spec->size, spec->input).length;
  Bluestein *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  method->work_bytes = length * sizeof(TwComplex);
  method->transform = transform;
  method->clear = clear;
  if ((self->filter = tw_gpu_method_new_table(method, length, error)) &&
      (self->chirp = tw_gpu_method_new_table(method, spec->size, error)) &&
      (self->modulate =
           tw_gpu_kernel_get_plain(gpu, "bluestein", "modulate", cancellable, error)) &&
      (self->fft = tw_gpu_method_get_complex(gpu, spec->algorithm, length, cancellable, error)) &&
      tw_gpu_fill_chirp(self->fft, spec->size, self->chirp, self->filter, cancellable, error))
    return g_steal_pointer(&method);
  return NULL;
}
