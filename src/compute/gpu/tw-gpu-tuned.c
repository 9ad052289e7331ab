/* Compiles kernels/tuned-pass.cl and kernels/tuned-power.cl for a decomposition, and launches
 * them. */

#include "base/tw-memory.h"
#include "base/tw-number.h"
#include "compute/gpu/tw-gpu-decomposition.h"
#include "compute/gpu/tw-gpu-method.h"

#include <math.h>

enum {
  STAGE_OPERATIONS = 25 /* a point */
};

typedef struct {
  TwGpuMethod method;
  TwGpuDecomposition decomposition;
  const TwGpuKernel *kernels[TW_GPU_MAX_PASSES];
  gpointer twiddles[TW_GPU_MAX_PASSES];
  gpointer chirp, filter;
} Tuned;

typedef struct {
  gpointer buffer;
  const TwComplex *points;
  size_t n_points;
} Upload;

static gboolean is_bluestein(const Tuned *self) {
  return self->decomposition.length != self->method.size;
}

static TwComplex unit_root(size_t k, size_t n) {
  double angle = -2 * G_PI * (double)k / (double)n;
  return (TwComplex){cos(angle), sin(angle)};
}

static void define(GString *text, const char *name, size_t value) {
  g_string_append_printf(text, "#define %s %zu\n", name, value);
}

static void define_stages(GString *text, const TwGpuPass *pass) {
  g_autoptr(GString) roots = g_string_new(NULL);
  g_string_append(text, "#define STAGES");
  for (size_t s = 0, span = 1, n_roots = 0; s < pass->n_stages; s++) {
    size_t radix = pass->radices[s];
    g_string_append_printf(text, " %s_STAGE(%zu, %zu, %zu", s ? "NEXT" : "FIRST", radix,
                           tw_gpu_inner_factor(radix), n_roots);
    if (s > 0)
      g_string_append_printf(text, ", %zu, %zu", span, pass->radices[s - 1]);
    g_string_append_c(text, ')');
    for (size_t k = 0; k < radix; k++)
      g_string_append_printf(roots, "%sf, %sf, ", TW_ASCII("%.8e", unit_root(k, radix).re),
                             TW_ASCII("%.8e", unit_root(k, radix).im));
    span *= radix;
    n_roots += radix;
  }
  g_string_append_printf(text, "\n#define ROOTS %s\n", roots->str);
}

static const TwGpuKernel *get_kernel(const Tuned *self, const TwGpuPass *pass, size_t span,
                                     GCancellable *cancellable, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  define_stages(text, pass);
  define(text, "LENGTH", pass->length);
  define(text, "FIRST_RADIX", pass->radices[0]);
  define(text, "LAST_RADIX", pass->radices[pass->n_stages - 1]);
  define(text, "ITEMS", pass->items);
  define(text, "POINTS", pass->points);
  define(text, "FFTS", pass->n_ffts);
  define(text, "GAP", pass->gap);
  define(text, "PITCH", pass->pitch);
  define(text, "RESIDENT_BLOCKS", pass->resident);
  define(text, "BLUESTEIN", is_bluestein(self));

  gboolean is_complex = self->method.input == TW_INPUT_COMPLEX;
  gboolean keeps_largest = self->method.reduction == TW_REDUCTION_POWER_MAX;
  define(text, "DERIVES_TWIDDLES", !is_complex);
  if (is_complex) {
    define(text, "HALVED", self->decomposition.is_halved);
    define(text, "COLUMNS", self->decomposition.length / pass->length);
    define(text, "SPAN", span);
  } else {
    define(text, "KEEPS_WINDOW", pass->keeps_window);
    define(text, "KEEP_LARGEST", keeps_largest);
    define(text, "SEPARATES_PAIRS", keeps_largest || is_bluestein(self));
  }
  TwGpuKernelSpec spec = {
      .files = is_complex ? "butterfly block tuned-pass" : "butterfly block pairs tuned-power",
      .name = is_complex ? "tuned_pass" : "tuned_power",
      .defines = text->str,
      .block_items = pass->n_ffts * pass->items,
      .local_bytes = tw_gpu_pass_local_bytes(pass),
  };
  return tw_gpu_kernel_get(self->method.gpu, &spec, cancellable, error);
}

static void upload(TwGpuQueue *queue, size_t task, gpointer data) {
  const Upload *table = data;
  tw_gpu_queue_upload(queue, table->buffer, table->points, table->n_points * sizeof(TwComplex));
}

static gboolean fill_twiddles(TwGpu *gpu, const TwGpuPass *pass, gpointer buffer,
                              GCancellable *cancellable, GError **error) {
  g_autofree TwComplex *twiddles = tw_new0(TwComplex, pass->length, error);
  if (!twiddles)
    return FALSE;
  for (size_t s = 0, span = 1; s < pass->n_stages; span *= pass->radices[s++])
    for (size_t n = 1; n < pass->radices[s]; n++)
      for (size_t k = 0; k < span; k++)
        twiddles[n * span + k] = unit_root(n * k, span * pass->radices[s]);
  return tw_gpu_run_task(gpu, upload,
                         &(Upload){.buffer = buffer, .points = twiddles, .n_points = pass->length},
                         cancellable, error);
}

static gboolean prepare_passes(Tuned *self, GCancellable *cancellable, GError **error) {
  for (size_t p = 0, span = self->decomposition.is_halved ? 2 : 1; p < self->decomposition.n_passes;
       p++) {
    const TwGpuPass *pass = &self->decomposition.passes[p];
    if (!(self->kernels[p] = get_kernel(self, pass, span, cancellable, error)) ||
        !(self->twiddles[p] = tw_gpu_method_new_table(&self->method, pass->length, error)) ||
        !fill_twiddles(self->method.gpu, pass, self->twiddles[p], cancellable, error))
      return FALSE;
    span *= pass->length;
  }
  return TRUE;
}

static gboolean prepare_chirp(Tuned *self, GCancellable *cancellable, GError **error) {
  TwGpuMethod *method = &self->method;
  g_autoptr(TwGpuMethod) fft = tw_gpu_method_get_complex(
      method->gpu, method->algorithm, self->decomposition.length, cancellable, error);
  return fft && (self->chirp = tw_gpu_method_new_table(method, method->size, error)) &&
         (self->filter = tw_gpu_method_new_table(method, fft->size, error)) &&
         tw_gpu_fill_chirp(fft, method->size, self->chirp, self->filter, cancellable, error);
}

static double item_operations(const Tuned *self, const TwGpuPass *pass) {
  return (is_bluestein(self) ? 2 : 1) * (pass->n_stages + 1) * pass->points * STAGE_OPERATIONS;
}

static void transform(TwGpuMethod *method, TwGpuQueue *queue, size_t batch, gboolean inverse) {
  const Tuned *self = (Tuned *)method;
  for (size_t p = 0; p < self->decomposition.n_passes; p++) {
    const TwGpuPass *pass = &self->decomposition.passes[p];
    size_t n_columns = batch * (self->decomposition.length / pass->length);
    tw_gpu_launch(queue, self->kernels[p], n_columns * pass->items, item_operations(self, pass),
                  tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare), tw_arg_uint(n_columns),
                  tw_arg_buffer(self->twiddles[p]), tw_arg_buffer(self->chirp),
                  tw_arg_buffer(self->filter), tw_arg_uint(method->size), tw_arg_sign(inverse),
                  tw_arg_scale(inverse, method->size));
    tw_gpu_queue_swap(queue);
  }
}

static void power(TwGpuMethod *method, TwGpuQueue *queue, const TwGpuSegments *segments) {
  const Tuned *self = (Tuned *)method;
  const TwGpuPass *pass = self->decomposition.passes;
  tw_gpu_launch(queue, self->kernels[0], segments->n_segments * pass->items,
                item_operations(self, pass) * tw_divide_up(segments->longest, 2),
                tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare),
                tw_arg_uint(segments->n_segments), tw_arg_buffer(self->twiddles[0]),
                tw_arg_buffer(self->chirp), tw_arg_buffer(self->filter), tw_arg_uint(method->size),
                tw_arg_buffer(queue->table), tw_arg_uint(segments->hop),
                tw_arg_buffer(segments->window));
  tw_gpu_queue_swap(queue);
}

static void clear(TwGpuMethod *method) {
  Tuned *self = (Tuned *)method;
  for (size_t p = 0; p < self->decomposition.n_passes; p++)
    tw_gpu_free_buffer(method->gpu, self->twiddles[p]);
  tw_gpu_free_buffer(method->gpu, self->chirp);
  tw_gpu_free_buffer(method->gpu, self->filter);
}

TwGpuMethod *tw_gpu_tuned_new(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                              GError **error) {
  Tuned *self = tw_gpu_method_alloc(sizeof *self, gpu, spec);
  g_autoptr(TwGpuMethod) method = &self->method;
  self->decomposition = tw_gpu_decompose(&gpu->limits, spec->size, spec->input);
  method->transform = transform;
  method->power = power;
  method->clear = clear;
  if (spec->input == TW_INPUT_REAL_FRAMES) {
    const TwGpuPass *pass = self->decomposition.passes;
    method->work_bytes = 0;
    method->parallel_segments = gpu->limits.units * pass->resident * pass->n_ffts;
  }
  if (prepare_passes(self, cancellable, error) &&
      (!is_bluestein(self) || prepare_chirp(self, cancellable, error)))
    return g_steal_pointer(&method);
  return NULL;
}
