#pragma once

#include "compute/gpu/tw-gpu.h"

/* The most that one transfer moves. A task of a long job is about this size. */
#define TW_GPU_PINNED_BYTES ((size_t)4 << 20)

/* What one thread needs to work on a device: a stream, pinned memory and buffers. Queues are kept
 * for reuse. The first failure or cancellation stays in `error`, and later calls do nothing. */
typedef struct {
  TwGpu *gpu;
  gpointer stream, pinned;
  gpointer data;  /* holds the input, and then each step's result */
  gpointer spare; /* as large as `data`, for a step to write into */
  gpointer table; /* small extra input */
  size_t work_bytes, table_bytes;

  TwRun run;
  GError *error;
  double operations_in_flight;
  guint passes;       /* of this task */
  double phase_start; /* by the host's clock */
  enum {
    TW_GPU_UPLOADING,
    TW_GPU_COMPUTING,
    TW_GPU_DOWNLOADING
  } phase;
} TwGpuQueue;

typedef void (*TwGpuTask)(TwGpuQueue *queue, size_t task, gpointer data);

/* Gives each task a queue. Several run at once, as far as tasks of `work_bytes` fit the device, so
 * that one's transfers overlap another's kernels. If `run` asks for timing they run in turn. */
gboolean tw_gpu_run_tasks(TwGpu *gpu, const TwRun *run, size_t n_tasks, size_t work_bytes,
                          TwGpuTask task, gpointer data, GError **error);
gboolean tw_gpu_run_task(TwGpu *gpu, TwGpuTask task, gpointer data, GCancellable *cancellable,
                         GError **error);

/* How large a task's `data` may be, unless a single transform needs more. `is_resident` says that
 * its input need not be uploaded. */
size_t tw_gpu_work_limit(const TwGpu *gpu, const TwRun *run, gboolean is_resident);

/* Makes `data` and `spare` at least this large. Their contents are lost. */
void tw_gpu_queue_reserve(TwGpuQueue *queue, size_t bytes);

/* After a step that wrote into `spare`. */
void tw_gpu_queue_swap(TwGpuQueue *queue);

void tw_gpu_queue_upload(TwGpuQueue *queue, gpointer buffer, const void *from, size_t bytes);
void tw_gpu_queue_upload_table(TwGpuQueue *queue, const void *from, size_t bytes);
void tw_gpu_queue_download(TwGpuQueue *queue, size_t offset, void *to, size_t bytes);
void tw_gpu_queue_download_from(TwGpuQueue *queue, gpointer buffer, size_t offset, void *to,
                                size_t bytes);

/* To be called before putting work on the stream directly. Returns whether to go ahead. */
gboolean tw_gpu_queue_begin_compute(TwGpuQueue *queue);

/* Runs at least `n_items` work-items of about `operations` each, in launches short enough for a
 * display watchdog and for cancelling. The arguments are the kernel's, less `first_block`. */
#define tw_gpu_launch(queue, kernel, n_items, operations, ...)                                     \
  tw_gpu_queue_launch(queue, kernel, n_items, operations,                                          \
                      (TwGpuArg[TW_GPU_MAX_ARGS]){tw_arg_uint(0), __VA_ARGS__})
void tw_gpu_queue_launch(TwGpuQueue *queue, const TwGpuKernel *kernel, size_t n_items,
                         double operations, TwGpuArg args[TW_GPU_MAX_ARGS]);

/* The `operations` of a work-item that does little but move a point or two. */
#define TW_GPU_LIGHT_WORK 60.0

static inline TwGpuArg tw_arg_buffer(gpointer buffer) {
  return (TwGpuArg){.bytes = sizeof buffer, .value = {.buffer = buffer}};
}

static inline TwGpuArg tw_arg_uint(size_t integer) {
  return (TwGpuArg){.bytes = sizeof(guint32), .value = {.integer = integer}};
}

static inline TwGpuArg tw_arg_float(double real) {
  return (TwGpuArg){.bytes = sizeof(float), .value = {.real = real}};
}
