#include "learn/tw-gpu-run.h"

typedef struct {
  double time;
  int stage, thread;
  gboolean is_read;
} Access;

/* Between 0.5 and 1, and different for every thread, as it is on a real device. */
static double duration_of(int thread) {
  return 0.52 + 0.44 * fmod(0.1 + thread * (sqrt(5) - 1) / 2, 1);
}

int tw_gpu_run_thread_at(const TwGpuRun *run, int stage, int row) {
  return tw_butterflies_number_at(&run->graph, stage, row) * run->graph.radices[stage] /
         run->rows_per_thread;
}

gboolean tw_gpu_run_is_wrong(const TwGpuRun *run, int stage, int row) {
  return cabs(run->values[stage][row] - run->graph.values[stage][row]) > 1e-9;
}

static double release_time(const TwGpuRun *run, int stage, int thread) {
  const double *finish = run->finish[stage - 1];
  if (stage == run->removed)
    return finish[thread];
  int crowd = run->waits[stage] == TW_WAIT_BARRIER ? run->block_size : run->n_threads;
  int first = thread / crowd * crowd;
  double slowest = 0;
  for (int other = first; other < first + crowd; other++)
    slowest = MAX(slowest, finish[other]);
  return ceil(slowest);
}

static void schedule(TwGpuRun *run) {
  for (int stage = 0; stage < run->graph.n_stages; stage++) {
    TwButterfly butterfly = tw_butterflies_get(&run->graph, stage, 0);
    gboolean fits = butterfly.radix * butterfly.stride <= run->block_size * run->rows_per_thread;
    run->waits[stage] = stage > 0 && fits ? TW_WAIT_BARRIER : TW_WAIT_LAUNCH;
    for (int thread = 0; thread < run->n_threads; thread++) {
      run->start[stage][thread] = stage == 0 ? 0 : release_time(run, stage, thread);
      run->finish[stage][thread] = run->start[stage][thread] + duration_of(thread);
    }
  }
}

/* A thread that does not wait reads at the instant of its own write, which comes first. */
static int compare_accesses(const void *a, const void *b) {
  const Access *first = a, *second = b;
  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;
  return first->is_read - second->is_read;
}

static void perform(TwGpuRun *run, const Access *access, double complex *memory, int *age) {
  const TwButterflies *graph = &run->graph;
  int stage = access->stage;
  for (int row = 0; row < graph->size; row++) {
    if (tw_gpu_run_thread_at(run, stage, row) != access->thread)
      continue;
    if (access->is_read) {
      TwButterfly butterfly = tw_butterflies_at(graph, stage, row);
      tw_butterfly_apply(&butterfly, graph->size, memory, run->values[stage + 1]);
      run->stale[stage][row] = age[row] != stage;
      run->n_stale += run->stale[stage][row];
    } else {
      memory[row] = run->values[stage + 1][row];
      age[row] = stage + 1;
    }
  }
}

static void simulate(TwGpuRun *run) {
  Access accesses[2 * TW_GRAPH_MAX_STAGES * TW_GPU_MAX_THREADS];
  size_t count = 0;
  for (int stage = 0; stage < run->graph.n_stages; stage++)
    for (int thread = 0; thread < run->n_threads; thread++) {
      accesses[count++] = (Access){run->start[stage][thread], stage, thread, TRUE};
      accesses[count++] = (Access){run->finish[stage][thread], stage, thread, FALSE};
    }
  qsort(accesses, count, sizeof *accesses, compare_accesses);

  double complex memory[TW_GRAPH_MAX_SIZE];
  int age[TW_GRAPH_MAX_SIZE] = {0}; /* how many stages each row has been through */
  memcpy(memory, run->graph.values[0], sizeof memory);
  memcpy(run->values[0], memory, sizeof memory);
  for (size_t i = 0; i < count; i++)
    perform(run, &accesses[i], memory, age);
}

void tw_gpu_run_init(TwGpuRun *run, const TwLessonSignal *signal, int radix, int block_size,
                     int removed) {
  *run = (TwGpuRun){.n_threads = signal->size / radix, .rows_per_thread = radix};
  run->block_size = MIN(block_size, run->n_threads);
  tw_butterflies_init(&run->graph, signal, radix);
  run->removed = MIN(removed, run->graph.n_stages - 1);
  schedule(run);
  simulate(run);
  for (int row = 0; row < run->graph.size; row++)
    run->n_wrong += tw_gpu_run_is_wrong(run, run->graph.n_stages, row);
}
