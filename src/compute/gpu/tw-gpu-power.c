/* Powers of any number of frames in bounded memory. The frames are cut into tasks, each of which is
 * uploaded or unpacked, computed and downloaded on one queue. A task's part of each group is cut
 * into segments, each of which gives a row. The device combines a group's rows within a task, and
 * the host combines those of a group that spans several tasks. */

#include "base/tw-memory.h"
#include "compute/gpu/tw-gpu-plan.h"
#include "compute/gpu/tw-gpu-resident.h"

enum {
  MAX_SEGMENT = 128, /* frames that are summed in plain floats */
  MAX_TASK_FRAMES = 1 << 22,
  MIN_COMBINE_WIDTH = 8, /* neighbouring bins that a block reads together */
  ROWS_A_PART = 8,
};

typedef struct {
  size_t length;
  size_t n_maxima; /* the values after these are sums */
} RowShape;

/* A row whose frames span several tasks, not all of which have ended. */
typedef struct {
  size_t n_frames_done;
  double totals[];
} OpenRow;

typedef struct {
  const TwGpuPlan *plan;
  const TwFrames *frames;
  const TwResidentSignal *signal; /* or NULL, for the frames' own samples */
  const TwCells *cells;           /* or NULL */
  float *rows;
  RowShape computed, returned; /* a group's row, before and after any cells */
  RowShape total;              /* of length 0 unless the cells add one */
  size_t n_bins, task_frames;
  GMutex mutex;
  GHashTable *open_rows; /* by their place in `rows` */
} Powers;

typedef struct {
  size_t first_frame, end_frame, first_group, end_group;
  TwGpuSegments segments;
  size_t most_rows;                 /* of one group */
  size_t cells_start, table_length; /* in values of the table */
} Task;

static size_t frames_in_task(const TwFrames *frames, const Task *task, size_t group) {
  return MIN(frames->group_ends[group], task->end_frame) -
         MAX(tw_frames_group_start(frames, group), task->first_frame);
}

static gboolean is_whole(const TwFrames *frames, const Task *task, size_t group) {
  return tw_frames_group_start(frames, group) >= task->first_frame &&
         frames->group_ends[group] <= task->end_frame;
}

/* Frames in a segment: an even number, chosen so that the segments fill the device a whole number
 * of times. */
static size_t segment_length(const TwGpuMethod *method, size_t n_frames) {
  if (method->parallel_segments == 0)
    return 2;
  size_t n_rounds = tw_divide_up(n_frames, method->parallel_segments * MAX_SEGMENT);
  return 2 * tw_divide_up(n_frames, 2 * n_rounds * method->parallel_segments);
}

/* Returns the kernels' table: where each segment starts, then where each group's segments do, then
 * 0 and the number of groups, which bound the total row, and then any cells. */
static guint32 *cut_into_segments(const Powers *job, Task *task, GError **error) {
  TwGpuSegments *segments = &task->segments;
  size_t length = segment_length(job->plan->method, segments->n_frames);
  size_t n_groups = task->end_group - task->first_group;
  for (size_t group = task->first_group; group < task->end_group; group++) {
    size_t n_frames = frames_in_task(job->frames, task, group);
    segments->n_segments += tw_divide_up(n_frames, length);
    segments->longest = MAX(segments->longest, MIN(n_frames, length));
    task->most_rows = MAX(task->most_rows, tw_divide_up(n_frames, length));
  }
  task->cells_start = segments->n_segments + n_groups + 4;
  task->table_length =
      task->cells_start + (job->cells ? tw_gpu_count_cell_table(job->cells, job->n_bins) : 0);
  guint32 *table = tw_new(guint32, task->table_length, error);
  if (!table)
    return NULL;
  if (job->cells)
    tw_gpu_fill_cell_table(job->cells, job->n_bins, table + task->cells_start);

  guint32 *group_starts = table + segments->n_segments + 1;
  size_t segment = 0, frame = 0;
  for (size_t i = 0; i < n_groups; i++) {
    group_starts[i] = segment;
    size_t end = frame + frames_in_task(job->frames, task, task->first_group + i);
    for (; frame < end; frame = MIN(frame + length, end))
      table[segment++] = frame;
  }
  table[segment] = frame;
  group_starts[n_groups] = segment;
  group_starts[n_groups + 1] = 0;
  group_starts[n_groups + 2] = n_groups;
  return table;
}

/* The arguments of kernels/combine.cl. */
typedef struct {
  RowShape shape;
  size_t n_groups, most_rows, first_group, from, to;
} Combination;

static void combine_rows(const Powers *job, TwGpuQueue *queue, Combination what) {
  const TwGpuKernel *kernel = job->plan->combine;
  size_t n_values = what.n_groups * what.shape.length, n_parts = 1;
  while (n_parts * ROWS_A_PART < what.most_rows &&
         n_parts * MIN_COMBINE_WIDTH < kernel->block_items)
    n_parts *= 2;
  tw_gpu_launch(queue, kernel, n_values * n_parts,
                TW_GPU_LIGHT_WORK + 4.0 * what.most_rows / n_parts, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_values), tw_arg_uint(what.shape.length),
                tw_arg_buffer(queue->table), tw_arg_uint(what.first_group), tw_arg_uint(n_parts),
                tw_arg_uint(what.shape.n_maxima), tw_arg_uint(job->computed.length),
                tw_arg_uint(what.from), tw_arg_uint(what.to));
}

static void combine_segments(const Powers *job, TwGpuQueue *queue, const Task *task) {
  combine_rows(job, queue,
               (Combination){.shape = job->computed,
                             .n_groups = task->end_group - task->first_group,
                             .most_rows = task->most_rows,
                             .first_group = task->segments.n_segments + 1});
  tw_gpu_queue_swap(queue);
}

static void make_cells(const Powers *job, TwGpuQueue *queue, const Task *task) {
  size_t n_groups = task->end_group - task->first_group;
  tw_gpu_find_levels(queue, job->signal->resident, job->cells, task->cells_start, n_groups,
                     job->computed.length);
  if (job->total.length > 0)
    combine_rows(job, queue,
                 (Combination){.shape = job->total,
                               .n_groups = 1,
                               .most_rows = n_groups,
                               .first_group = task->cells_start - 2,
                               .from = job->computed.length - job->total.length,
                               .to = n_groups * job->returned.length});
  tw_gpu_queue_swap(queue);
}

/* One task's share of a row. */
typedef struct {
  RowShape shape;
  size_t index_in_task, index; /* of the row */
  size_t n_frames, n_frames_in_all;
} Part;

static void merge(Powers *job, Part part, const float *values, GError **error) {
  float *row = job->rows + part.index * job->returned.length;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
  OpenRow *open = g_hash_table_lookup(job->open_rows, row);
  if (!open) {
    if (!(open = tw_alloc0(1, sizeof *open + part.shape.length * sizeof(double), error)))
      return;
    for (size_t k = 0; k < part.shape.n_maxima; k++)
      open->totals[k] = values[k];
    g_hash_table_insert(job->open_rows, row, open);
  }

  for (size_t k = 0; k < part.shape.length; k++)
    open->totals[k] =
        k < part.shape.n_maxima ? MAX(open->totals[k], values[k]) : open->totals[k] + values[k];
  open->n_frames_done += part.n_frames;
  if (open->n_frames_done < part.n_frames_in_all)
    return;
  for (size_t k = 0; k < part.shape.length; k++)
    row[k] = open->totals[k];
  g_hash_table_remove(job->open_rows, row);
}

static void download_part(Powers *job, TwGpuQueue *queue, Part part) {
  g_autofree float *values = queue->error ? NULL : tw_new(float, part.shape.length, &queue->error);
  tw_gpu_queue_download(queue, part.index_in_task * job->returned.length * sizeof(float), values,
                        part.shape.length * sizeof(float));
  if (values && !queue->error)
    merge(job, part, values, &queue->error);
}

static Part get_group_part(const Powers *job, const Task *task, size_t group) {
  const TwFrames *frames = job->frames;
  return (Part){.shape = job->returned,
                .index_in_task = group - task->first_group,
                .index = group,
                .n_frames = frames_in_task(frames, task, group),
                .n_frames_in_all =
                    frames->group_ends[group] - tw_frames_group_start(frames, group)};
}

static void download_rows(Powers *job, TwGpuQueue *queue, const Task *task) {
  size_t first = task->first_group, end = task->end_group;
  size_t row_bytes = job->returned.length * sizeof(float);
  if (job->total.length > 0)
    download_part(job, queue,
                  (Part){.shape = job->total,
                         .index_in_task = end - first,
                         .index = job->frames->n_groups,
                         .n_frames = task->segments.n_frames,
                         .n_frames_in_all = job->frames->n_frames});
  if (!is_whole(job->frames, task, first))
    download_part(job, queue, get_group_part(job, task, first++));
  if (first < end && !is_whole(job->frames, task, end - 1))
    download_part(job, queue, get_group_part(job, task, --end));
  tw_gpu_queue_download(queue, (first - task->first_group) * row_bytes,
                        job->rows + first * job->returned.length, (end - first) * row_bytes);
}

static size_t sample_bytes(const Powers *job, size_t n_frames) {
  return ((n_frames - 1) * job->frames->hop + job->plan->method->size) * sizeof(float);
}

static size_t work_bytes(const Powers *job, size_t n_frames, size_t n_segments) {
  const TwGpuMethod *method = job->plan->method;
  size_t transforms = (method->parallel_segments ? n_frames : n_segments) * method->work_bytes;
  size_t rows = (n_segments * job->computed.length + job->total.length) * sizeof(float);
  return MAX(sample_bytes(job, n_frames), MAX(transforms, rows));
}

static void power_task(TwGpuQueue *queue, size_t number, gpointer data) {
  Powers *job = data;
  const TwFrames *frames = job->frames;
  Task task = {.first_frame = number * job->task_frames};
  size_t n_frames = MIN(frames->n_frames - task.first_frame, job->task_frames);
  task.end_frame = task.first_frame + n_frames;
  task.first_group = tw_frames_group_of(frames, task.first_frame);
  task.end_group = tw_frames_group_of(frames, task.end_frame - 1) + 1;
  task.segments =
      (TwGpuSegments){.n_frames = n_frames, .hop = frames->hop, .window = job->plan->window};
  g_autofree guint32 *table = cut_into_segments(job, &task, &queue->error);
  size_t n_segments = task.segments.n_segments, n_groups = task.end_group - task.first_group;

  tw_gpu_queue_reserve(queue, work_bytes(job, n_frames, n_segments));
  size_t offset = task.first_frame * frames->hop, bytes = sample_bytes(job, n_frames);
  if (!job->signal)
    tw_gpu_queue_upload(queue, queue->data, frames->samples + offset, bytes);
  tw_gpu_queue_upload_table(queue, table, task.table_length * sizeof *table);
  if (job->signal)
    tw_gpu_unpack(queue, job->signal, offset, bytes / sizeof(float));
  job->plan->method->power(job->plan->method, queue, &task.segments);
  if (n_segments > n_groups)
    combine_segments(job, queue, &task);
  if (job->signal && job->cells)
    make_cells(job, queue, &task);
  download_rows(job, queue, &task);
}

/* The most that a task of this many frames can need, wherever it starts. */
static size_t most_work_bytes(const Powers *job, size_t n_frames) {
  size_t n_full = n_frames / segment_length(job->plan->method, n_frames);
  return work_bytes(job, n_frames, MIN(n_frames, n_full + job->frames->n_groups));
}

static size_t choose_task_frames(const Powers *job, const TwRun *run) {
  const TwGpuMethod *method = job->plan->method;
  size_t n_frames = MIN(job->frames->n_frames, MAX_TASK_FRAMES);
  if (!run->timing && !job->signal) {
    /* One transfer for each task, unless frames are so long that most of it would be their
     * overlap. */
    size_t n_samples = MAX(TW_GPU_PINNED_BYTES / sizeof(float), 4 * method->size);
    n_frames = MIN(n_frames, (n_samples - method->size) / job->frames->hop + 1);
  }
  size_t limit = tw_gpu_work_limit(method->gpu, run, job->signal != NULL);
  while (n_frames > 1 && most_work_bytes(job, n_frames) > limit)
    n_frames = tw_divide_up(n_frames, 2);
  return n_frames;
}

gboolean tw_gpu_power_resident(const TwPlan *plan, const TwResidentSignal *signal,
                               const TwFrames *frames, const TwCells *cells, float *rows,
                               const TwRun *run, GError **error) {
  g_autoptr(GHashTable) open_rows = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Powers job = {.plan = plan->state,
                .frames = frames,
                .signal = signal,
                .cells = cells,
                .rows = rows,
                .n_bins = tw_bin_count(plan->spec.size),
                .open_rows = open_rows};
  job.computed = (RowShape){tw_row_length(plan->spec.size, plan->spec.reduction),
                            tw_row_count_maxima(plan->spec.size, plan->spec.reduction)};
  job.returned = cells ? (RowShape){cells->n_cells, cells->n_cells} : job.computed;
  if (cells && cells->adds_total)
    job.total =
        (RowShape){job.n_bins, plan->spec.reduction == TW_REDUCTION_POWER_MAX ? job.n_bins : 0};
  job.task_frames = choose_task_frames(&job, run);
  g_mutex_init(&job.mutex);
  gboolean is_done =
      tw_gpu_run_tasks(job.plan->method->gpu, run, tw_divide_up(frames->n_frames, job.task_frames),
                       most_work_bytes(&job, job.task_frames), power_task, &job, error);
  g_mutex_clear(&job.mutex);
  return is_done;
}

gboolean tw_gpu_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                      GError **error) {
  return tw_gpu_power_resident(plan, NULL, frames, NULL, rows, run, error);
}
