/* Powers of any number of frames in bounded memory. The frames are cut into tasks, each of which is
 * uploaded, computed and downloaded on one queue. A task's part of each group is cut into segments,
 * each of which gives a row. The device combines a group's rows within a task, and the host
 * combines those of a group that spans several tasks. */

#include "base/tw-memory.h"
#include "compute/gpu/tw-gpu-plan.h"

enum {
  MAX_SEGMENT = 128, /* frames that are summed in plain floats */
  MAX_TASK_FRAMES = 1 << 22,
  MIN_COMBINE_WIDTH = 8, /* neighbouring bins that a block reads together */
  ROWS_A_PART = 8,
};

/* A group that spans several tasks, not all of which have ended. */
typedef struct {
  size_t n_frames_to_come;
  double totals[];
} OpenGroup;

typedef struct {
  const TwGpuPlan *plan;
  const TwFrames *frames;
  float *rows;
  size_t n_bins, task_frames;
  GMutex mutex;
  GHashTable *open_groups; /* by group */
} Powers;

typedef struct {
  size_t first_frame, end_frame, first_group, end_group;
  TwGpuSegments segments;
  size_t most_rows; /* of one group */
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

/* Returns the kernels' table: where each segment starts, then where each group's segments do. */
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
  guint32 *table = tw_new(guint32, segments->n_segments + n_groups + 2, error);
  if (!table)
    return NULL;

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
  return table;
}

static void combine_rows(const Powers *job, TwGpuQueue *queue, const Task *task) {
  const TwGpuKernel *kernel = job->plan->combine;
  size_t n_values = (task->end_group - task->first_group) * job->n_bins, n_parts = 1;
  while (n_parts * ROWS_A_PART < task->most_rows &&
         n_parts * MIN_COMBINE_WIDTH < kernel->block_items)
    n_parts *= 2;
  tw_gpu_launch(queue, kernel, n_values * n_parts,
                TW_GPU_LIGHT_WORK + 4.0 * task->most_rows / n_parts, tw_arg_buffer(queue->data),
                tw_arg_buffer(queue->spare), tw_arg_uint(n_values), tw_arg_uint(job->n_bins),
                tw_arg_buffer(queue->table), tw_arg_uint(task->segments.n_segments + 1),
                tw_arg_uint(n_parts),
                tw_arg_uint(job->plan->method->reduction == TW_REDUCTION_POWER_MAX));
  tw_gpu_queue_swap(queue);
}

static void merge(Powers *job, size_t group, const float *row, size_t n_frames, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
  OpenGroup *open = g_hash_table_lookup(job->open_groups, &job->frames->group_ends[group]);
  if (!open) {
    if (!(open = tw_alloc0(1, sizeof *open + job->n_bins * sizeof(double), error)))
      return;
    open->n_frames_to_come =
        job->frames->group_ends[group] - tw_frames_group_start(job->frames, group);
    g_hash_table_insert(job->open_groups, (gpointer)&job->frames->group_ends[group], open);
  }

  gboolean keeps_largest = job->plan->method->reduction == TW_REDUCTION_POWER_MAX;
  for (size_t k = 0; k < job->n_bins; k++)
    open->totals[k] = keeps_largest ? MAX(open->totals[k], row[k]) : open->totals[k] + row[k];
  open->n_frames_to_come -= n_frames;
  if (open->n_frames_to_come > 0)
    return;
  for (size_t k = 0; k < job->n_bins; k++)
    job->rows[group * job->n_bins + k] = open->totals[k];
  g_hash_table_remove(job->open_groups, &job->frames->group_ends[group]);
}

static void download_part(Powers *job, TwGpuQueue *queue, const Task *task, size_t group) {
  size_t row_bytes = job->n_bins * sizeof(float);
  g_autofree float *row = queue->error ? NULL : tw_alloc(1, row_bytes, &queue->error);
  tw_gpu_queue_download(queue, (group - task->first_group) * row_bytes, row, row_bytes);
  if (row && !queue->error)
    merge(job, group, row, frames_in_task(job->frames, task, group), &queue->error);
}

static void download_rows(Powers *job, TwGpuQueue *queue, const Task *task) {
  size_t first = task->first_group, end = task->end_group;
  size_t row_bytes = job->n_bins * sizeof(float);
  if (!is_whole(job->frames, task, first))
    download_part(job, queue, task, first++);
  if (first < end && !is_whole(job->frames, task, end - 1))
    download_part(job, queue, task, --end);
  tw_gpu_queue_download(queue, (first - task->first_group) * row_bytes,
                        job->rows + first * job->n_bins, (end - first) * row_bytes);
}

static size_t sample_bytes(const Powers *job, size_t n_frames) {
  return ((n_frames - 1) * job->frames->hop + job->plan->method->size) * sizeof(float);
}

static size_t work_bytes(const Powers *job, size_t n_frames, size_t n_segments) {
  const TwGpuMethod *method = job->plan->method;
  size_t transforms = (method->parallel_segments ? n_frames : n_segments) * method->work_bytes;
  size_t rows = n_segments * job->n_bins * sizeof(float);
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
  tw_gpu_queue_upload(queue, queue->data, frames->samples + task.first_frame * frames->hop,
                      sample_bytes(job, n_frames));
  tw_gpu_queue_upload_table(queue, table, (n_segments + n_groups + 2) * sizeof *table);
  job->plan->method->power(job->plan->method, queue, &task.segments);
  if (n_segments > n_groups)
    combine_rows(job, queue, &task);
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
  if (!run->timing) {
    /* One transfer for each task, unless frames are so long that most of it would be their
     * overlap. */
    size_t n_samples = MAX(TW_GPU_PINNED_BYTES / sizeof(float), 4 * method->size);
    n_frames = MIN(n_frames, (n_samples - method->size) / job->frames->hop + 1);
  }
  while (n_frames > 1 && most_work_bytes(job, n_frames) > tw_gpu_work_limit(method->gpu, run))
    n_frames = tw_divide_up(n_frames, 2);
  return n_frames;
}

gboolean tw_gpu_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                      GError **error) {
  g_autoptr(GHashTable) open_groups = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Powers job = {.plan = plan->state,
                .frames = frames,
                .rows = rows,
                .n_bins = tw_bin_count(plan->spec.size),
                .open_groups = open_groups};
  job.task_frames = choose_task_frames(&job, run);
  g_mutex_init(&job.mutex);
  gboolean is_done =
      tw_gpu_run_tasks(job.plan->method->gpu, run, tw_divide_up(frames->n_frames, job.task_frames),
                       most_work_bytes(&job, job.task_frames), power_task, &job, error);
  g_mutex_clear(&job.mutex);
  return is_done;
}
