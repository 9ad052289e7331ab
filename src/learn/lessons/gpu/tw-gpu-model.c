#include "learn/lessons/gpu/tw-gpu-model.h"

typedef struct {
  double time;
  int stage, thread;
  gboolean is_read;
} Access;

/* Between 0.5 and 1, and different for every thread, as it is on a real device. */
static double duration_of(int thread) {
  return 0.52 + 0.44 * fmod(0.1 + thread * (sqrt(5) - 1) / 2, 1);
}

int tw_gpu_model_count_local_stages(const TwGpuModel *model) {
  int count = 1;
  while (count < model->graph.n_stages && model->waits[count] == TW_WAIT_BARRIER)
    count++;
  return count;
}

int tw_gpu_model_thread_at(const TwGpuModel *model, int stage, int row) {
  return tw_fft_model_butterfly_number_at(&model->graph, stage, row) * model->graph.radices[stage] /
         model->rows_per_thread;
}

gboolean tw_gpu_model_is_wrong(const TwGpuModel *model, int stage, int row) {
  return cabs(model->values[stage][row] - model->graph.values[stage][row]) > 1e-9;
}

static double release_time(const TwGpuModel *model, int stage, int thread) {
  const double *finish = model->finish[stage - 1];
  if (stage == model->removed)
    return finish[thread];
  int group_size = model->waits[stage] == TW_WAIT_BARRIER ? model->block_size : model->n_threads;
  int first = thread / group_size * group_size;
  double slowest = 0;
  for (int other = first; other < first + group_size; other++)
    slowest = MAX(slowest, finish[other]);
  return ceil(slowest);
}

static void schedule(TwGpuModel *model) {
  for (int stage = 0; stage < model->graph.n_stages; stage++) {
    TwButterfly butterfly = tw_fft_model_get_butterfly(&model->graph, stage, 0);
    gboolean fits =
        butterfly.radix * butterfly.stride <= model->block_size * model->rows_per_thread;
    model->waits[stage] = stage > 0 && fits ? TW_WAIT_BARRIER : TW_WAIT_LAUNCH;
    for (int thread = 0; thread < model->n_threads; thread++) {
      model->start[stage][thread] = stage == 0 ? 0 : release_time(model, stage, thread);
      model->finish[stage][thread] = model->start[stage][thread] + duration_of(thread);
    }
  }
}

/* By time. Without a barrier, a thread writes and then reads at the same time, so writes go first.
 */
static int compare_accesses(const void *a, const void *b) {
  const Access *first = a, *second = b;
  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;
  return first->is_read - second->is_read;
}

static void perform(TwGpuModel *model, const Access *access, double complex *memory, int *age) {
  const TwFftModel *graph = &model->graph;
  int stage = access->stage;
  for (int row = 0; row < graph->size; row++) {
    if (tw_gpu_model_thread_at(model, stage, row) != access->thread)
      continue;
    if (access->is_read) {
      TwButterfly butterfly = tw_fft_model_butterfly_at(graph, stage, row);
      tw_butterfly_apply(&butterfly, graph->size, memory, model->values[stage + 1]);
      model->stale[stage][row] = age[row] != stage;
      model->n_stale += model->stale[stage][row];
    } else {
      memory[row] = model->values[stage + 1][row];
      age[row] = stage + 1;
    }
  }
}

static void simulate(TwGpuModel *model) {
  Access accesses[2 * TW_FFT_MAX_STAGES * TW_GPU_MAX_THREADS];
  size_t count = 0;
  for (int stage = 0; stage < model->graph.n_stages; stage++)
    for (int thread = 0; thread < model->n_threads; thread++) {
      accesses[count++] = (Access){
          .time = model->start[stage][thread], .stage = stage, .thread = thread, .is_read = TRUE};
      accesses[count++] = (Access){
          .time = model->finish[stage][thread], .stage = stage, .thread = thread, .is_read = FALSE};
    }
  qsort(accesses, count, sizeof *accesses, compare_accesses);

  double complex memory[TW_FFT_MAX_SIZE];
  int age[TW_FFT_MAX_SIZE] = {0}; /* how many stages each row has been through */
  memcpy(memory, model->graph.values[0], sizeof memory);
  memcpy(model->values[0], memory, sizeof memory);
  for (size_t i = 0; i < count; i++)
    perform(model, &accesses[i], memory, age);
}

void tw_gpu_model_init(TwGpuModel *model, const TwLessonSignal *signal, int radix, int block_size,
                       int removed) {
  *model = (TwGpuModel){.n_threads = signal->size / radix, .rows_per_thread = radix};
  model->block_size = MIN(block_size, model->n_threads);
  tw_fft_model_init(&model->graph, signal, radix);
  model->removed = MIN(removed, model->graph.n_stages - 1);
  schedule(model);
  simulate(model);
  for (int row = 0; row < model->graph.size; row++)
    model->n_wrong += tw_gpu_model_is_wrong(model, model->graph.n_stages, row);
}
