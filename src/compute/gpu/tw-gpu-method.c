#include "compute/gpu/tw-gpu-method.h"

#include "compute/gpu/tw-gpu-decomposition.h"

enum {
  MAX_RECENT = 16,
  RECENT_MEMORY_DIVISOR = 16, /* their tables take at most the device's memory over this */
};

gpointer tw_gpu_method_alloc(size_t struct_size, TwGpu *gpu, const TwPlanSpec *spec) {
  TwGpuMethod *method = g_atomic_rc_box_alloc0(struct_size);
  *method = (TwGpuMethod){.gpu = gpu,
                          .algorithm = spec->algorithm,
                          .size = spec->size,
                          .input = spec->input,
                          .reduction = spec->reduction,
                          .work_bytes = spec->size * sizeof(TwComplex)};
  return method;
}

gpointer tw_gpu_method_new_table(TwGpuMethod *method, size_t n_points, GError **error) {
  method->table_bytes += n_points * sizeof(TwComplex);
  return tw_gpu_new_buffer(method->gpu, n_points * sizeof(TwComplex), error);
}

static void method_clear(gpointer data) {
  TwGpuMethod *method = data;
  if (method->clear)
    method->clear(method);
}

void tw_gpu_method_unref(TwGpuMethod *method) {
  g_atomic_rc_box_release_full(method, method_clear);
}

static TwGpuMethodNew *kind_for(const TwGpu *gpu, const TwPlanSpec *spec) {
  static TwGpuMethodNew *const complex_kinds[TW_N_ALGORITHMS] = {
      [TW_ALGORITHM_DFT] = tw_gpu_dft_new,
      [TW_ALGORITHM_RADIX2] = tw_gpu_radix2_new,
      [TW_ALGORITHM_RADIX4] = tw_gpu_radix4_new,
      [TW_ALGORITHM_TUNED] = tw_gpu_tuned_new,
  };
  if (spec->algorithm == TW_ALGORITHM_TUNED) {
    TwGpuDecomposition decomposition = tw_gpu_decompose(&gpu->limits, spec->size, spec->input);
    if (tw_gpu_fits_block(&decomposition))
      return tw_gpu_tuned_new;
    if (decomposition.length != spec->size && spec->input == TW_INPUT_COMPLEX)
      return tw_gpu_bluestein_new;
  }
  return spec->input == TW_INPUT_COMPLEX ? complex_kinds[spec->algorithm] : tw_gpu_paired_new;
}

static TwGpuMethod *take_recent(TwGpu *gpu, const TwPlanSpec *spec) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu->mutex);
  for (GList *link = gpu->recent_methods.head; link; link = link->next) {
    TwGpuMethod *method = link->data;
    if (method->algorithm == spec->algorithm && method->size == spec->size &&
        method->input == spec->input && method->reduction == spec->reduction) {
      g_queue_unlink(&gpu->recent_methods, link);
      g_queue_push_head_link(&gpu->recent_methods, link);
      return g_atomic_rc_box_acquire(method);
    }
  }
  return NULL;
}

static void add_recent(TwGpu *gpu, TwGpuMethod *method) {
  g_autoslist(TwGpuMethod) dropped = NULL; /* freed after the lock */
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu->mutex);
  GQueue *recent = &gpu->recent_methods;
  g_queue_push_head(recent, g_atomic_rc_box_acquire(method));

  size_t n_kept = 0, bytes = 0;
  for (const GList *link = recent->head; link && n_kept < MAX_RECENT; link = link->next, n_kept++) {
    bytes += ((const TwGpuMethod *)link->data)->table_bytes;
    if (n_kept > 0 && bytes > gpu->limits.memory_bytes / RECENT_MEMORY_DIVISOR)
      break;
  }
  while (recent->length > n_kept)
    dropped = g_slist_prepend(dropped, g_queue_pop_tail(recent));
}

TwGpuMethod *tw_gpu_method_get(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                               GError **error) {
  TwGpuMethod *method = take_recent(gpu, spec);
  if (!method && (method = kind_for(gpu, spec)(gpu, spec, cancellable, error)))
    add_recent(gpu, method);
  return method;
}

TwGpuMethod *tw_gpu_method_get_complex(TwGpu *gpu, TwAlgorithm algorithm, size_t size,
                                       GCancellable *cancellable, GError **error) {
  TwPlanSpec spec = {.size = size, .algorithm = algorithm, .input = TW_INPUT_COMPLEX};
  return tw_gpu_method_get(gpu, &spec, cancellable, error);
}
