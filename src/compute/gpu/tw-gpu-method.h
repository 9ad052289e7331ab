#pragma once

#include "compute/gpu/tw-gpu-kernel.h"
#include "compute/gpu/tw-gpu-queue.h"

/* The frames of one task, whose samples are in queue->data. They are cut into segments: consecutive
 * frames of one group that a kernel reduces to one row. queue->table starts with the first frame of
 * each segment, and then the number of frames. */
typedef struct {
  size_t n_frames, n_segments, hop;
  size_t longest;  /* frames in a segment, at most */
  gpointer window; /* padded with zeros to twice the size */
} TwGpuSegments;

/* One algorithm at one size, with its kernels and tables. Plans that differ only in window or
 * direction use the same one. Each kind of method has it as its first member. */
typedef struct TwGpuMethod TwGpuMethod;
struct TwGpuMethod {
  TwGpu *gpu;
  TwAlgorithm algorithm;
  size_t size;
  TwInput input;
  TwReduction reduction;

  size_t work_bytes;        /* of the queue's buffers, for each transform or frame */
  size_t table_bytes;       /* that the method itself holds on the device */
  size_t parallel_segments; /* that the device runs at once, or 0 if a segment is one pair */

  /* Each replaces queue->data with its result: the transforms, or a row of powers for each segment.
   * A method needs only the one that its reduction calls for. */
  void (*transform)(TwGpuMethod *method, TwGpuQueue *queue, size_t batch, gboolean inverse);
  void (*power)(TwGpuMethod *method, TwGpuQueue *queue, const TwGpuSegments *segments);
  void (*clear)(TwGpuMethod *method); /* may be NULL */
};

/* A recent method for the spec if there is one, and otherwise a new one. */
TwGpuMethod *tw_gpu_method_get(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                               GError **error);
TwGpuMethod *tw_gpu_method_get_complex(TwGpu *gpu, TwAlgorithm algorithm, size_t size,
                                       GCancellable *cancellable, GError **error);
void tw_gpu_method_unref(TwGpuMethod *method);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwGpuMethod, tw_gpu_method_unref)

/* Allocates a zeroed struct of `struct_size` bytes that begins with a method. It sets `work_bytes`
 * to the size of one complex transform. */
gpointer tw_gpu_method_alloc(size_t struct_size, TwGpu *gpu, const TwPlanSpec *spec);

/* A buffer that counts towards `table_bytes`. The method's `clear` must free it. */
gpointer tw_gpu_method_new_table(TwGpuMethod *method, size_t n_points, GError **error);

/* The kinds of method. */
typedef TwGpuMethod *TwGpuMethodNew(TwGpu *gpu, const TwPlanSpec *spec, GCancellable *cancellable,
                                    GError **error);
TwGpuMethodNew tw_gpu_dft_new, tw_gpu_radix2_new, tw_gpu_radix4_new;
TwGpuMethodNew tw_gpu_tuned_new;     /* takes real frames only if the transform fits a block */
TwGpuMethodNew tw_gpu_bluestein_new; /* for a convolution that does not fit a block */
TwGpuMethodNew tw_gpu_paired_new;    /* powers by way of any complex method */

/* Fills Bluestein's tables: `chirp` with `size` points, and `filter` with fft->size. */
gboolean tw_gpu_fill_chirp(TwGpuMethod *fft, size_t size, gpointer chirp, gpointer filter,
                           GCancellable *cancellable, GError **error);

/* The inverse conjugates and divides by the size. */
static inline TwGpuArg tw_arg_sign(gboolean inverse) {
  return tw_arg_float(inverse ? -1 : 1);
}

static inline TwGpuArg tw_arg_scale(gboolean inverse, size_t size) {
  return tw_arg_float(inverse ? 1.0 / size : 1);
}
