/* Launches kernels/window.cl. */

#include "compute/gpu/tw-gpu-window.h"

#include "compute/gpu/tw-gpu-kernel.h"
#include "compute/gpu/tw-gpu-queue.h"

enum {
  N_COSINE_TERMS = 30,
  TERM_OPERATIONS = 20
};

typedef struct {
  const TwGpuKernel *kernel;
  const TwWindow *window;
  size_t length, n_values;
  gpointer buffer;
  float *download; /* or NULL */
} Fill;

/* cos(2π·j·n / length) is (−1)^j·cos(π·j·u), and this is the sum of their Taylor series in u². */
static int expand_cosines(TwWindowKind kind, double *terms) {
  for (int j = 0; j < TW_WINDOW_N_TERMS; j++) {
    double term = tw_window_cosine_terms[kind][j] * (j % 2 ? -1 : 1);
    for (int k = 0; k < N_COSINE_TERMS; k++) {
      terms[k] += term;
      term *= -(G_PI * j) * (G_PI * j) / ((2 * k + 1) * (2 * k + 2));
    }
  }
  return N_COSINE_TERMS;
}

static void run_fill(TwGpuQueue *queue, size_t task, gpointer data) {
  const Fill *fill = data;
  gboolean is_kaiser = fill->window->kind == TW_WINDOW_KAISER && fill->length > 1;
  double terms[TW_WINDOW_MAX_SERIES] = {0};
  int n_terms =
      is_kaiser
          ? tw_window_kaiser_series(fill->window->beta, terms)
          : expand_cosines(fill->length > 1 ? fill->window->kind : TW_WINDOW_RECTANGULAR, terms);
  float wide_terms[TW_WINDOW_MAX_SERIES][2];
  for (int k = 0; k < n_terms; k++) {
    wide_terms[k][0] = terms[k];
    wide_terms[k][1] = terms[k] - wide_terms[k][0];
  }

  if (fill->download)
    tw_gpu_queue_reserve(queue, fill->n_values * sizeof(float));
  tw_gpu_queue_upload_table(queue, wide_terms, n_terms * sizeof *wide_terms);
  tw_gpu_launch(queue, fill->kernel, fill->n_values, TW_GPU_LIGHT_WORK + n_terms * TERM_OPERATIONS,
                tw_arg_buffer(fill->download ? queue->data : fill->buffer),
                tw_arg_uint(fill->n_values), tw_arg_uint(fill->length),
                tw_arg_uint(fill->length - is_kaiser), tw_arg_buffer(queue->table),
                tw_arg_uint(n_terms), tw_arg_uint(is_kaiser));
  if (fill->download)
    tw_gpu_queue_download(queue, 0, fill->download, fill->n_values * sizeof(float));
}

static gboolean fill_window(TwGpu *gpu, Fill fill, GCancellable *cancellable, GError **error) {
  fill.kernel = tw_gpu_kernel_get_plain(gpu, "window", "fill_window", cancellable, error);
  return fill.kernel && tw_gpu_run_task(gpu, run_fill, &fill, cancellable, error);
}

gpointer tw_gpu_window_new(TwGpu *gpu, const TwWindow *window, size_t length, size_t n_values,
                           GCancellable *cancellable, GError **error) {
  gpointer buffer = tw_gpu_new_buffer(gpu, n_values * sizeof(float), error);
  if (buffer && fill_window(gpu,
                            (Fill){.kernel = NULL,
                                   .window = window,
                                   .length = length,
                                   .n_values = n_values,
                                   .buffer = buffer},
                            cancellable, error))
    return buffer;
  tw_gpu_free_buffer(gpu, buffer);
  return NULL;
}

gboolean tw_gpu_fill_window(TwDevice *device, const TwWindow *window, size_t length,
                            float *coefficients, GError **error) {
  return fill_window(device->state,
                     (Fill){.kernel = NULL,
                            .window = window,
                            .length = length,
                            .n_values = length,
                            .download = coefficients},
                     NULL, error);
}
