#include "compute/gpu/tw-gpu-queue.h"

#include "base/tw-clock.h"
#include "base/tw-parallel.h"
#include "compute/gpu/tw-gpu-fault.h"
#include "compute/gpu/tw-pinned-copy.h"

enum {
  MAX_WORKERS = 12,   /* enough threads copying into pinned memory to fill the bus */
  MEMORY_DIVISOR = 8, /* a call's queues take at most the memory over this; so do idle ones */
  /* PoCL compiles a kernel a second time, in mid-job, for a launch of more work-items. */
  MAX_CPU_LAUNCH_ITEMS = 65534,
};

#define STREAMING_WORK_BYTES ((size_t)64 << 20)
#define RESIDENT_WORK_BYTES ((size_t)256 << 20)
#define TIMED_WORK_BYTES ((size_t)1 << 30)

/* After a shorter upload there is no need to claim the device: such short work is timed many times
 * in a row, so the device is in our context already. */
#define SHORT_UPLOAD_SECONDS 1e-4

/* A long upload empties the host's caches, and a launch then takes up to 0.2 ms to make. */
#define LONG_UPLOAD_SECONDS 5e-3
#define HEAD_START_SECONDS 0.3e-3

/* What the slowest compute unit of each kind does in about 20 ms. */
#define GPU_UNIT_OPERATIONS 4e8
#define CPU_UNIT_OPERATIONS 2e7

typedef struct {
  TwGpu *gpu;
  TwRun run;
  TwGpuTask task;
  gpointer data;
  GError *_Atomic error;
} Tasks;

typedef struct {
  TwGpuQueue *owner;
  gpointer buffer;
  size_t offset, bytes;
  char *host;
  gboolean is_upload;
} Transfer;

static gboolean can_go_on(TwGpuQueue *queue) {
  return !queue->error &&
         !g_cancellable_set_error_if_cancelled(queue->run.cancellable, &queue->error);
}

static void wait_for_stream(TwGpuQueue *queue, double *seconds) {
  queue->gpu->driver->finish(queue->stream, seconds, queue->error ? NULL : &queue->error);
  queue->operations_in_flight = 0;
}

static void free_work_buffers(TwGpuQueue *queue) {
  tw_gpu_free_buffer(queue->gpu, g_steal_pointer(&queue->data));
  tw_gpu_free_buffer(queue->gpu, g_steal_pointer(&queue->spare));
  queue->work_bytes = 0;
}

static TwGpuQueue *borrow_queue(TwGpu *gpu, GError **error) {
  g_mutex_lock(&gpu->mutex);
  TwGpuQueue *queue = g_queue_pop_head(&gpu->idle_queues);
  g_mutex_unlock(&gpu->mutex);
  if (queue)
    return queue;

  TwGpuQueue fresh = {.gpu = gpu};
  fresh.stream = gpu->driver->new_stream(gpu, TW_GPU_PINNED_BYTES, &fresh.pinned, error);
  return fresh.stream ? g_memdup2(&fresh, sizeof fresh) : NULL;
}

static int compare_largest_first(gconstpointer a, gconstpointer b, gpointer unused) {
  return ((const TwGpuQueue *)a)->work_bytes > ((const TwGpuQueue *)b)->work_bytes ? -1 : 1;
}

static void return_queue(TwGpuQueue *queue, gboolean has_failed) {
  TwGpu *gpu = queue->gpu;
  size_t idle_bytes = 2 * queue->work_bytes;
  g_mutex_lock(&gpu->mutex);
  for (const GList *link = gpu->idle_queues.head; link; link = link->next)
    idle_bytes += 2 * ((const TwGpuQueue *)link->data)->work_bytes;
  g_mutex_unlock(&gpu->mutex);
  if (has_failed || idle_bytes > gpu->limits.memory_bytes / MEMORY_DIVISOR)
    free_work_buffers(queue);

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu->mutex);
  g_queue_insert_sorted(&gpu->idle_queues, queue, compare_largest_first, NULL);
}

/* Transfers include the host's copies, so the host times them. The device times its kernels. */
static void end_compute(TwGpuQueue *queue) {
  TwTiming *timing = queue->run.timing;
  if (queue->phase != TW_GPU_COMPUTING)
    return;
  double seconds = 0;
  wait_for_stream(queue, timing ? &seconds : NULL);
  if (timing)
    timing->compute += seconds;
  queue->phase = TW_GPU_DOWNLOADING;
  queue->phase_start = tw_clock_now();
}

gboolean tw_gpu_queue_begin_compute(TwGpuQueue *queue) {
  if (!can_go_on(queue))
    return FALSE;
  if (queue->phase == TW_GPU_UPLOADING && queue->run.timing) {
    const TwGpuDriver *driver = queue->gpu->driver;
    if (driver->claim && tw_clock_now() - queue->phase_start > SHORT_UPLOAD_SECONDS &&
        !driver->claim(queue->stream, &queue->error))
      return FALSE;
    double upload = tw_clock_now() - queue->phase_start;
    double head_start = upload > LONG_UPLOAD_SECONDS ? HEAD_START_SECONDS : 0;
    queue->run.timing->upload += upload;
    if (!driver->start_clock(queue->stream, head_start, &queue->error))
      return FALSE;
  }
  queue->phase = TW_GPU_COMPUTING;
  return TRUE;
}

static void run_task(size_t task, unsigned worker, gpointer data) {
  Tasks *tasks = data;
  if (tasks->error)
    return;
  double start = tw_clock_now();
  GError *error = NULL;
  TwGpuQueue *queue = borrow_queue(tasks->gpu, &error);
  if (queue) {
    queue->run = tasks->run;
    queue->passes = 0;
    queue->phase = TW_GPU_UPLOADING;
    queue->phase_start = start;
    if (can_go_on(queue))
      tasks->task(queue, task, tasks->data);
    end_compute(queue);
    error = g_steal_pointer(&queue->error);
    start = queue->phase_start;
    return_queue(queue, error && error->domain != G_IO_ERROR);
  }
  if (tasks->run.timing)
    tasks->run.timing->download += tw_clock_now() - start;
  tw_parallel_keep_error(&tasks->error, error);
}

gboolean tw_gpu_run_tasks(TwGpu *gpu, const TwRun *run, size_t n_tasks, size_t work_bytes,
                          TwGpuTask task, gpointer data, GError **error) {
  /* At least two workers even if one thread is asked for, since each spends much of its time
   * waiting for the device. */
  size_t n_workers = CLAMP(tw_parallel_workers(run->threads, n_tasks), 2, MAX_WORKERS);
  size_t n_that_fit = gpu->limits.memory_bytes / MEMORY_DIVISOR / MAX(2 * work_bytes, 1);
  n_workers = run->timing ? 1 : CLAMP(MIN(n_tasks, n_that_fit), 1, n_workers);

  Tasks tasks = {.gpu = gpu, .run = *run, .task = task, .data = data};
  tasks.run.threads = MAX(tw_parallel_workers(run->threads, MAX_WORKERS) / n_workers, 1);
  tw_parallel_for(n_workers, n_tasks, run_task, &tasks);
  if (tasks.error)
    g_propagate_error(error, tasks.error);
  return !tasks.error;
}

gboolean tw_gpu_run_task(TwGpu *gpu, TwGpuTask task, gpointer data, GCancellable *cancellable,
                         GError **error) {
  return tw_gpu_run_tasks(gpu, &(TwRun){.cancellable = cancellable}, 1, 0, task, data, error);
}

size_t tw_gpu_work_limit(const TwGpu *gpu, const TwRun *run, gboolean is_resident) {
  size_t limit = MIN(gpu->limits.buffer_bytes, gpu->limits.memory_bytes / MEMORY_DIVISOR / 2);
  size_t overlapping = is_resident ? RESIDENT_WORK_BYTES : STREAMING_WORK_BYTES;
  return MIN(limit, run->timing ? TIMED_WORK_BYTES : overlapping);
}

void tw_gpu_queue_reserve(TwGpuQueue *queue, size_t bytes) {
  if (can_go_on(queue) && tw_gpu_fault_strikes(TW_GPU_FAULT_MEMORY))
    tw_gpu_fail_memory(queue->gpu, &queue->error);
  if (queue->error || bytes <= queue->work_bytes)
    return;
  free_work_buffers(queue);
  if ((queue->data = tw_gpu_new_buffer(queue->gpu, bytes, &queue->error)) &&
      (queue->spare = tw_gpu_new_buffer(queue->gpu, bytes, &queue->error)))
    queue->work_bytes = bytes;
}

void tw_gpu_queue_swap(TwGpuQueue *queue) {
  gpointer result = queue->spare;
  queue->spare = queue->data;
  queue->data = result;
}

/* Moves one piece of a large transfer through the pinned memory of `helper`. It uses the owner's
 * stream, because OpenCL leaves it undefined what happens when several streams write to one
 * buffer. */
static void move_piece(TwGpuQueue *helper, size_t piece, gpointer data) {
  const Transfer *transfer = data;
  const TwGpuDriver *driver = helper->gpu->driver;
  size_t start = piece * TW_GPU_PINNED_BYTES;
  size_t bytes = MIN(transfer->bytes - start, TW_GPU_PINNED_BYTES);
  if (transfer->is_upload)
    tw_pinned_copy(helper->pinned, transfer->host + start, bytes);
  gboolean has_moved = (transfer->is_upload ? driver->write : driver->read)(
      transfer->owner->stream, transfer->buffer, transfer->offset + start, helper->pinned, bytes,
      &helper->error);
  if (has_moved && !transfer->is_upload)
    memcpy(transfer->host + start, helper->pinned, bytes);
}

static void move(Transfer *transfer) {
  TwGpuQueue *queue = transfer->owner;
  size_t n_pieces = tw_divide_up(transfer->bytes, TW_GPU_PINNED_BYTES);
  if (n_pieces == 0 || !can_go_on(queue))
    return;
  if (n_pieces == 1)
    move_piece(queue, 0, transfer);
  else
    tw_gpu_run_tasks(queue->gpu,
                     &(TwRun){.cancellable = queue->run.cancellable, .threads = queue->run.threads},
                     n_pieces, 0, move_piece, transfer, &queue->error);
}

void tw_gpu_queue_upload(TwGpuQueue *queue, gpointer buffer, const void *from, size_t bytes) {
  move(&(Transfer){.owner = queue,
                   .buffer = buffer,
                   .offset = 0,
                   .bytes = bytes,
                   .host = (char *)from,
                   .is_upload = TRUE});
}

void tw_gpu_queue_upload_table(TwGpuQueue *queue, const void *from, size_t bytes) {
  if (can_go_on(queue) && bytes > queue->table_bytes) {
    tw_gpu_free_buffer(queue->gpu, queue->table);
    queue->table = tw_gpu_new_buffer(queue->gpu, bytes, &queue->error);
    queue->table_bytes = queue->table ? bytes : 0;
  }
  tw_gpu_queue_upload(queue, queue->table, from, bytes);
}

void tw_gpu_queue_download(TwGpuQueue *queue, size_t offset, void *to, size_t bytes) {
  tw_gpu_queue_download_from(queue, queue->data, offset, to, bytes);
}

void tw_gpu_queue_download_from(TwGpuQueue *queue, gpointer buffer, size_t offset, void *to,
                                size_t bytes) {
  end_compute(queue);
  move(&(Transfer){.owner = queue,
                   .buffer = buffer,
                   .offset = offset,
                   .bytes = bytes,
                   .host = to,
                   .is_upload = FALSE});
}

void tw_gpu_queue_launch(TwGpuQueue *queue, const TwGpuKernel *kernel, size_t n_items,
                         double operations, TwGpuArg args[TW_GPU_MAX_ARGS]) {
  TwGpu *gpu = queue->gpu;
  gboolean is_cpu = gpu->device->kind == TW_DEVICE_CPU;
  double budget = gpu->limits.units * (is_cpu ? CPU_UNIT_OPERATIONS : GPU_UNIT_OPERATIONS);
  double block_operations = operations * kernel->block_items;
  size_t n_blocks = tw_divide_up(n_items, kernel->block_items);
  size_t most_blocks = MAX(budget / block_operations, gpu->limits.units);
  if (is_cpu)
    most_blocks = MIN(most_blocks, MAX_CPU_LAUNCH_ITEMS / kernel->block_items);
  size_t n_args = 0;
  while (n_args < TW_GPU_MAX_ARGS && args[n_args].bytes)
    n_args++;
  TwTiming *timing = queue->run.timing;
  queue->passes++;
  if (timing) {
    timing->launches += tw_divide_up(n_blocks, most_blocks);
    timing->passes = MAX(timing->passes, queue->passes);
  }

  for (size_t first = 0; first < n_blocks; first += most_blocks) {
    size_t count = MIN(n_blocks - first, most_blocks);
    if (queue->operations_in_flight > budget / 2)
      wait_for_stream(queue, NULL);
    if (!tw_gpu_queue_begin_compute(queue))
      return;
    args[0] = tw_arg_uint(first);
    if (tw_gpu_fault_strikes(TW_GPU_FAULT_LOST))
      tw_gpu_fail(gpu, "the device was lost (injected fault)", &queue->error);
    else
      gpu->driver->launch(queue->stream, kernel, count, args, n_args, &queue->error);
    queue->operations_in_flight += count * block_operations;
  }
}
