/* Compiles kernels/tuned-pass.cl, tuned-power.cl or folded-power.cl for a decomposition, and
 * launches them. */

#include "base/tw-memory.h"
#include "base/tw-number.h"
#include "compute/gpu/tw-gpu-decomposition.h"
#include "compute/gpu/tw-gpu-method.h"

#include <math.h>

enum {
  STAGE_OPERATIONS = 25, /* a point */
  FOLD_OPERATIONS = 8
};

typedef struct {
  TwGpuMethod method;
  TwGpuDecomposition decomposition;
  const TwGpuKernel *kernels[TW_GPU_MAX_PASSES]; /* one a pass, or one a ResidueKind */
  gpointer twiddles[TW_GPU_MAX_PASSES];
  gpointer chirp, filter;
} Tuned;

/* How a residue of a folded transform takes its frames. */
typedef enum {
  IN_PAIRS,
  SINGLY,
  N_RESIDUE_KINDS
} ResidueKind;

typedef struct {
  gpointer buffer;
  const TwComplex *points;
  size_t n_points;
} Upload;

static gboolean is_bluestein(const Tuned *self) {
  return self->decomposition.length != self->method.size;
}

static gboolean keeps_largest(const Tuned *self) {
  return self->method.reduction == TW_REDUCTION_POWER_MAX ||
         self->method.reduction == TW_REDUCTION_POWER_BOTH;
}

static TwComplex unit_root(size_t k, size_t n) {
  double angle = -2 * G_PI * (double)k / (double)n;
  return (TwComplex){cos(angle), sin(angle)};
}

static void define(GString *text, const char *name, size_t value) {
  g_string_append_printf(text, "#define %s %zu\n", name, value);
}

static void append_root(GString *list, size_t k, size_t n) {
  g_string_append_printf(list, "%sf, %sf, ", TW_ASCII("%.8e", unit_root(k, n).re),
                         TW_ASCII("%.8e", unit_root(k, n).im));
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
      append_root(roots, k, radix);
    span *= radix;
    n_roots += radix;
  }
  g_string_append_printf(text, "\n#define ROOTS %s\n", roots->str);
}

/* What kernels/block.cl needs. */
static GString *define_block(const Tuned *self, const TwGpuPass *pass) {
  GString *text = g_string_new(NULL);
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
  define(text, "DERIVES_TWIDDLES", self->method.input != TW_INPUT_COMPLEX);
  define(text, "KEEP_LARGEST", keeps_largest(self));
  define(text, "ADDS_SUMS", self->method.reduction == TW_REDUCTION_POWER_BOTH);
  return text;
}

static const TwGpuKernel *get_kernel(const Tuned *self, const TwGpuPass *pass, size_t span,
                                     GCancellable *cancellable, GError **error) {
  g_autoptr(GString) text = define_block(self, pass);
  gboolean is_complex = self->method.input == TW_INPUT_COMPLEX;
  if (is_complex) {
    define(text, "HALVED", self->decomposition.is_halved);
    define(text, "COLUMNS", self->decomposition.length / pass->length);
    define(text, "SPAN", span);
  } else {
    define(text, "KEEPS_WINDOW", pass->keeps_window);
    define(text, "SEPARATES_PAIRS", keeps_largest(self) || is_bluestein(self));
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

static size_t count_residues(const Tuned *self, ResidueKind kind) {
  size_t n_folds = self->decomposition.n_folds;
  return kind == IN_PAIRS ? 2 - n_folds % 2 : (n_folds - 1) / 2;
}

static void define_fold_roots(GString *text, const Tuned *self, ResidueKind kind) {
  const TwGpuPass *pass = self->decomposition.passes;
  size_t n_folds = self->decomposition.n_folds, radix = pass->radices[0];
  g_string_append(text, "#define FOLD_ROOTS ");
  for (size_t k = 0; k < n_folds; k++)
    append_root(text, k, n_folds);
  for (size_t which = 0; which < count_residues(self, kind); which++)
    for (size_t slot = 0; slot < pass->points; slot++) {
      size_t offset = slot / radix * pass->items + slot % radix * (pass->length / radix);
      size_t residue = kind == IN_PAIRS ? which * (n_folds / 2) : which + 1;
      append_root(text, offset * residue, self->method.size);
    }
  g_string_append_c(text, '\n');
}

static const TwGpuKernel *get_folded_kernel(const Tuned *self, ResidueKind kind,
                                            GCancellable *cancellable, GError **error) {
  const TwGpuPass *pass = self->decomposition.passes;
  g_autoptr(GString) text = define_block(self, pass);
  define(text, "FOLDS", self->decomposition.n_folds);
  define(text, "IN_PAIRS", kind == IN_PAIRS);
  define(text, "N_RESIDUES", count_residues(self, kind));
  define_fold_roots(text, self, kind);
  TwGpuKernelSpec spec = {.files = "butterfly block pairs folded-power",
                          .name = "folded_power",
                          .defines = text->str,
                          .block_items = pass->items,
                          .local_bytes = tw_gpu_pass_local_bytes(pass)};
  return tw_gpu_kernel_get(self->method.gpu, &spec, cancellable, error);
}

static void upload(TwGpuQueue *queue, size_t task, gpointer data) {
  const Upload *table = data;
  tw_gpu_queue_upload(queue, table->buffer, table->points, table->n_points * sizeof(TwComplex));
}

static gboolean prepare_twiddles(Tuned *self, size_t p, GCancellable *cancellable, GError **error) {
  const TwGpuPass *pass = &self->decomposition.passes[p];
  gpointer buffer = self->twiddles[p] = tw_gpu_method_new_table(&self->method, pass->length, error);
  g_autofree TwComplex *twiddles = buffer ? tw_new0(TwComplex, pass->length, error) : NULL;
  if (!twiddles)
    return FALSE;
  for (size_t s = 0, span = 1; s < pass->n_stages; span *= pass->radices[s++])
    for (size_t n = 1; n < pass->radices[s]; n++)
      for (size_t k = 0; k < span; k++)
        twiddles[n * span + k] = unit_root(n * k, span * pass->radices[s]);
  return tw_gpu_run_task(self->method.gpu, upload,
                         &(Upload){.buffer = buffer, .points = twiddles, .n_points = pass->length},
                         cancellable, error);
}

static gboolean prepare_passes(Tuned *self, GCancellable *cancellable, GError **error) {
  for (size_t p = 0, span = self->decomposition.is_halved ? 2 : 1; p < self->decomposition.n_passes;
       p++) {
    const TwGpuPass *pass = &self->decomposition.passes[p];
    if (!(self->kernels[p] = get_kernel(self, pass, span, cancellable, error)) ||
        !prepare_twiddles(self, p, cancellable, error))
      return FALSE;
    span *= pass->length;
  }
  return TRUE;
}

static gboolean prepare_folds(Tuned *self, GCancellable *cancellable, GError **error) {
  for (ResidueKind kind = 0; kind < N_RESIDUE_KINDS; kind++)
    if (count_residues(self, kind) > 0 &&
        !(self->kernels[kind] = get_folded_kernel(self, kind, cancellable, error)))
      return FALSE;
  return prepare_twiddles(self, 0, cancellable, error);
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

static void folded_power(TwGpuMethod *method, TwGpuQueue *queue, const TwGpuSegments *segments) {
  const Tuned *self = (Tuned *)method;
  const TwGpuPass *pass = self->decomposition.passes;
  double step_operations =
      item_operations(self, pass) + self->decomposition.n_folds * pass->points * FOLD_OPERATIONS;
  for (ResidueKind kind = 0; kind < N_RESIDUE_KINDS && self->kernels[kind]; kind++)
    tw_gpu_launch(
        queue, self->kernels[kind], segments->n_segments * count_residues(self, kind) * pass->items,
        step_operations * tw_divide_up(segments->longest, kind == IN_PAIRS ? 2 : 1),
        tw_arg_buffer(queue->data), tw_arg_buffer(queue->spare), tw_arg_uint(segments->n_segments),
        tw_arg_buffer(self->twiddles[0]), tw_arg_buffer(queue->table), tw_arg_uint(segments->hop),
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
  method->power = self->decomposition.n_folds ? folded_power : power;
  method->clear = clear;
  if (spec->input == TW_INPUT_REAL_FRAMES) {
    const TwGpuPass *pass = self->decomposition.passes;
    method->work_bytes = 0;
    method->parallel_segments = gpu->limits.units * pass->resident * pass->n_ffts;
  }
  if ((self->decomposition.n_folds ? prepare_folds : prepare_passes)(self, cancellable, error) &&
      (!is_bluestein(self) || prepare_chirp(self, cancellable, error)))
    return g_steal_pointer(&method);
  return NULL;
}
