/* A library at its best: its batch interface, aligned arrays, the widest vectors in the loops
 * around it, and the same runner as ours to divide frames among threads. */

#include "compute/peers/tw-library-peer.h"

#include "base/tw-parallel.h"
#include "compute/cpu/tw-window-table.h"
#include "compute/peers/tw-library-loops.h"

#include <stdatomic.h>

enum {
  POINTS_PER_THREAD = 1 << 14, /* with fewer, a library's threads slow it down */
  BATCH_POINTS = 2048,         /* its input and output stay in the first cache */
  ALIGNED_POINTS = 8
};

static const TwLibraryLoops *const isa_loops[TW_N_ISAS] = TW_FOR_EACH_ISA(tw_library_loops);

typedef struct {
  TwCpuMethod method;
  const TwFftLibrary *library;
  const TwLibraryLoops *loops;
  TwLibraryRequest request; /* of the batch */
  TwReduction reduction;
  float *window;
  size_t array_length; /* in points, of each array in scratch */
  TwLibraryPlan *batch;
  TwLibraryPlan *_Atomic singles[TW_MAX_THREADS + 1]; /* by the number of threads */
} Peer;

typedef enum {
  INPUT,
  OUTPUT,
  POWERS,
  WORK
} Array;

GModule *tw_library_open(const char *const *names) {
  GModule *module = NULL;
  for (; *names && !module; names++)
    module = g_module_open(*names, G_MODULE_BIND_LOCAL);
  return module;
}

TwIsa tw_library_get_isa(void) {
  return tw_isa_get() == TW_ISA_AVX2 ? TW_ISA_AVX2 : tw_isa_get_widest();
}

static gpointer get_array(const Peer *self, gpointer scratch, Array array) {
  return (TwComplex *)scratch + array * self->array_length;
}

static unsigned count_threads(const Peer *self, const TwRun *run) {
  return run->threads == 1 || !self->library->has_threads
             ? 1
             : tw_parallel_workers(run->threads, self->request.size / POINTS_PER_THREAD);
}

static gboolean is_aligned(const Peer *self, const TwComplex *points) {
  return ((guintptr)points & (self->library->alignment - 1)) == 0;
}

static void run_single(const Peer *self, const TwLibraryPlan *plan, const TwComplex *in,
                       TwComplex *out, gpointer scratch) {
  size_t n_bytes = self->request.size * sizeof *in;
  TwComplex *aligned_out = is_aligned(self, out) ? out : get_array(self, scratch, OUTPUT);
  if (!is_aligned(self, in))
    in = memcpy(get_array(self, scratch, INPUT), in, n_bytes);
  plan->run(plan, in, aligned_out, get_array(self, scratch, WORK));
  if (aligned_out != out)
    memcpy(out, aligned_out, n_bytes);
}

static void transform(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                      gpointer scratch, const TwRun *run) {
  const Peer *self = (const Peer *)method;
  run_single(self, self->singles[count_threads(self, run)], in, out, scratch);
}

/* At an odd size, one transform on its own brings the arrays back into alignment. */
static void transform_batch(const TwCpuMethod *method, const TwComplex *in, TwComplex *out,
                            size_t count, gpointer scratch) {
  const Peer *self = (const Peer *)method;
  size_t size = self->request.size, batch = self->request.batch;
  for (size_t n; count > 0; count -= n, in += n * size, out += n * size) {
    n = count >= batch && is_aligned(self, in) && is_aligned(self, out) ? batch : 1;
    if (n > 1)
      self->batch->run(self->batch, in, out, get_array(self, scratch, WORK));
    else
      run_single(self, self->singles[1], in, out, scratch);
  }
}

static void power(const TwCpuMethod *method, const TwFrames *frames, float *row, gpointer scratch,
                  const TwRun *run) {
  const Peer *self = (const Peer *)method;
  const TwLibraryRequest *request = &self->request;
  const TwLibraryPlan *single = self->singles[count_threads(self, run)];
  size_t n_bins = tw_bin_count(request->size);
  float *in = get_array(self, scratch, INPUT);
  TwComplex *bins = get_array(self, scratch, OUTPUT);
  float *powers = memset(get_array(self, scratch, POWERS), 0, n_bins * sizeof *row); /* aligned */
  __auto_type reduce = self->reduction == TW_REDUCTION_POWER_SUM ? self->loops->add_powers
                                                                 : self->loops->keep_largest_powers;
  for (size_t done = 0, n; done < frames->n_frames; done += n) {
    n = frames->n_frames - done >= request->batch ? request->batch : 1;
    const TwLibraryPlan *plan = n > 1 ? self->batch : single;
    for (size_t i = 0; i < n; i++)
      self->loops->apply_window(frames->samples + (done + i) * frames->hop, self->window,
                                request->size, in + i * request->in_distance);
    plan->run(plan, in, bins, get_array(self, scratch, WORK));
    for (size_t i = 0; i < n; i++)
      reduce(bins + i * request->out_distance, n_bins, powers);
  }
  memcpy(row, powers, n_bins * sizeof *row);
}

/* A plan for several threads is made on first use, before the clock starts. */
static gboolean ensure_single(Peer *self, const TwRun *run, GError **error) {
  TwLibraryRequest request = self->request;
  request.batch = 1;
  request.threads = count_threads(self, run);
  if (self->singles[request.threads])
    return TRUE;
  TwLibraryPlan *plan = self->library->plan(&request, run->cancellable, error), *none = NULL;
  if (plan && !atomic_compare_exchange_strong(&self->singles[request.threads], &none, plan))
    plan->free(plan);
  return plan != NULL;
}

static void peer_free(TwCpuMethod *method) {
  Peer *self = (Peer *)method;
  for (size_t threads = 0; threads < G_N_ELEMENTS(self->singles); threads++)
    if (self->singles[threads])
      self->singles[threads]->free(self->singles[threads]);
  if (self->batch)
    self->batch->free(self->batch);
  g_free(self->window);
  g_free(self);
}

static size_t align_points(size_t n_points) {
  return tw_divide_up(n_points, ALIGNED_POINTS) * ALIGNED_POINTS;
}

/* No more than it needs: with little scratch, a single transform takes the runner's short cut, as
 * ours do. */
static size_t count_array_points(const Peer *self) {
  if (self->request.is_real)
    return self->request.batch * self->request.out_distance;
  return self->library->alignment > 1 ? self->request.size : 0;
}

gpointer tw_library_peer_plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                              GError **error) {
  gboolean is_real = spec->input == TW_INPUT_REAL_FRAMES;
  size_t distance = is_real ? align_points(tw_bin_count(spec->size)) : spec->size;
  Peer *self = g_new0(Peer, 1);
  self->library = device->state;
  self->loops = isa_loops[tw_library_get_isa()];
  self->reduction = spec->reduction;
  self->request =
      (TwLibraryRequest){.size = spec->size,
                         .batch = self->library->has_batches
                                      ? CLAMP(BATCH_POINTS / spec->size, 1, TW_METHOD_MAX_FRAMES)
                                      : 1,
                         .is_real = is_real,
                         .inverse = spec->inverse,
                         .in_distance = is_real ? 2 * distance : distance,
                         .out_distance = distance,
                         .threads = 1};
  self->array_length = align_points(count_array_points(self));
  self->method =
      (TwCpuMethod){.transform = transform,
                    .transform_batch = spec->size < BATCH_POINTS ? transform_batch : NULL,
                    .power = power,
                    .free = peer_free};
  g_autoptr(TwCpuMethod) method = &self->method;

  TwRun run = {.cancellable = cancellable, .threads = 1};
  self->window = is_real ? tw_window_table_new(spec, &run, error) : NULL;
  if ((is_real && !self->window) || !ensure_single(self, &run, error))
    return NULL;
  if (self->request.batch > 1) {
    self->batch = self->library->plan(&self->request, cancellable, error);
    if (!self->batch)
      return NULL;
  }
  method->scratch_size =
      WORK * self->array_length * sizeof(TwComplex) + self->singles[1]->work_size;
  return tw_runner_new(g_steal_pointer(&method), spec);
}

gboolean tw_library_peer_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out,
                                   size_t batch, const TwRun *run, GError **error) {
  return ensure_single((Peer *)tw_runner_get_method(plan->state), run, error) &&
         tw_runner_transform(plan, in, out, batch, run, error);
}

gboolean tw_library_peer_power(const TwPlan *plan, const TwFrames *frames, float *rows,
                               const TwRun *run, GError **error) {
  return ensure_single((Peer *)tw_runner_get_method(plan->state), run, error) &&
         tw_runner_power(plan, frames, rows, run, error);
}
