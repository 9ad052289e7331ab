#include "bench/kernel/tw-kernel-program.h"

#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "base/tw-parallel.h"
#include "compute/gpu/tw-gpu-queue.h"

#include <glib/gi18n.h>

#define LEAST_GUARD_POINTS ((size_t)1 << 15)
#define OPENCL_ADDED_LINES 3        /* by tw_kernel_dup_source() */
#define STAND_IN_NAME "kernel-file" /* in the compiler's log: a real name could need quoting */

/* The launches write to the two outputs in turn. */
typedef enum {
  INPUT,
  OUTPUT,
  OTHER_OUTPUT,
  N_BUFFERS,
} Buffer;

/* They differ, so that a copy from one guard into another shows. */
static const float guard_values[N_BUFFERS] = {7777.77F, -6666.66F, 5555.55F};

struct TwKernelProgram {
  TwGpu *gpu;
  TwGpuKernel kernel;
  size_t size;
  TwKernelShape shape;
  size_t n_points, n_guard_points; /* a buffer has a guard, its points and another guard */
  gpointer buffers[N_BUFFERS], views[N_BUFFERS];
};

/* What nvcc's usual headers would have brought, which NVRTC lacks. */
static const char cuda_prelude[] = "#define M_PI 3.14159265358979323846\n"
                                   "typedef unsigned int uint;\n"
                                   "typedef unsigned int uint32_t;\n"
                                   "typedef int int32_t;\n";
static const char usual_headers[] =
    "^[ \\t]*#[ \\t]*include[ \\t]*[<\"](cuda|cuda_runtime|device_launch_parameters|c?math|"
    "c?stdio|c?stdint|c?stdlib)(\\.h)?[>\"]";

static char *replace(const char *text, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

char *tw_kernel_dup_source(const TwKernelFile *file, size_t size, size_t block) {
  g_autofree char *text = replace(file->text, usual_headers, "");
  return g_strdup_printf("%s#define N %zu\n#define TWIDDLE_BLOCK %zu\n#line 1 \"%s\"\n%s\n",
                         file->backend == &tw_cuda_backend ? cuda_prelude : "", size, block,
                         STAND_IN_NAME, text);
}

static gboolean renumber(const GMatchInfo *match, GString *log, gpointer unused) {
  g_autofree char *line = g_match_info_fetch(match, 1);
  g_string_append_printf(log, STAND_IN_NAME ":%" G_GINT64_FORMAT,
                         g_ascii_strtoll(line, NULL, 10) - OPENCL_ADDED_LINES);
  return FALSE;
}

char *tw_kernel_tidy_log(const TwKernelFile *file, const char *log) {
  /* NVIDIA's OpenCL ignores #line in its messages. */
  g_autoptr(GRegex) place = g_regex_new("<kernel>:(\\d+)", 0, 0, NULL);
  g_autofree char *renumbered = g_regex_replace_eval(place, log, -1, 0, 0, renumber, NULL, NULL);
  /* PoCL names the temporary file in which a macro was defined, and ends by blaming the device. */
  g_autofree char *plain =
      replace(renumbered, " <Spelling=[^>]*>|^Device .* failed to build the program.*$", "");
  return g_strstrip(replace(plain, STAND_IN_NAME "|twiddle\\.cu", file->name));
}

TwKernelProgram *tw_kernel_program_new(TwDevice *device, const TwKernelFile *file, size_t size,
                                       size_t block, GError **error) {
  if (!tw_device_open(device, error))
    return NULL;
  TwGpu *gpu = device->state;
  gpu->has_guest = TRUE;
  TwKernelProgram self = {
      .gpu = gpu, .kernel = {.name = "transform", .block_items = block}, .size = size};
  g_autofree char *source = tw_kernel_dup_source(file, size, block);
  g_autoptr(GError) failure = NULL;
  g_autoptr(GBytes) binary = gpu->driver->compile(gpu, source, &failure);
  if (binary && (self.kernel.handle = gpu->driver->load(gpu, binary, &self.kernel, &failure)))
    return g_memdup2(&self, sizeof self);

  g_autofree char *log = tw_kernel_tidy_log(file, failure->message);
  if (failure->code == TW_ERROR_USAGE)
    g_set_error_literal(error, TW_ERROR, TW_ERROR_USAGE, log);
  else
    /* Translators: a driver's own words, and the start of a declaration in C. */
    g_set_error(
        error, TW_ERROR, TW_ERROR_USAGE,
        _("The kernel could not be loaded (%s). It must be declared as “%s transform”."), log,
        file->backend == &tw_cuda_backend ? "extern \"C\" __global__ void" : "__kernel void");
  return NULL;
}

static void free_buffers(TwKernelProgram *self) {
  for (Buffer buffer = 0; buffer < N_BUFFERS; buffer++) {
    gpointer view = g_steal_pointer(&self->views[buffer]);
    if (view && self->gpu->driver->free_view)
      self->gpu->driver->free_view(self->gpu, view);
    tw_gpu_free_buffer(self->gpu, g_steal_pointer(&self->buffers[buffer]));
  }
}

void tw_kernel_program_free(TwKernelProgram *self) {
  free_buffers(self);
  g_free(self);
}

static Buffer count_buffers(const TwKernelProgram *self) {
  return self->shape.launches > 1 ? N_BUFFERS : OTHER_OUTPUT;
}

typedef struct {
  gpointer buffer;
  size_t first, n_points;
  TwComplex *points;
} Transfer;

static void upload(TwGpuQueue *queue, size_t task, gpointer data) {
  const Transfer *transfer = data;
  tw_gpu_queue_upload(queue, transfer->buffer, transfer->points,
                      transfer->n_points * sizeof(TwComplex));
}

static void download(TwGpuQueue *queue, size_t task, gpointer data) {
  const Transfer *transfer = data;
  tw_gpu_queue_download_from(queue, transfer->buffer, transfer->first * sizeof(TwComplex),
                             transfer->points, transfer->n_points * sizeof(TwComplex));
}

static gboolean fill(TwGpu *gpu, gpointer buffer, size_t n_points, float value, GError **error) {
  g_autofree TwComplex *points = tw_new(TwComplex, n_points, error);
  if (!points)
    return FALSE;
  for (size_t i = 0; i < n_points; i++)
    points[i] = (TwComplex){value, value};
  Transfer transfer = {.buffer = buffer, .n_points = n_points, .points = points};
  return tw_gpu_run_task(gpu, upload, &transfer, NULL, error);
}

gboolean tw_kernel_program_reserve(TwKernelProgram *self, const TwKernelShape *shape,
                                   size_t n_points, GError **error) {
  free_buffers(self);
  self->shape = *shape;
  self->n_points = n_points;
  self->n_guard_points = tw_divide_up(4 * self->size, LEAST_GUARD_POINTS) * LEAST_GUARD_POINTS;
  size_t n_all = n_points + 2 * self->n_guard_points;
  for (Buffer buffer = 0; buffer < count_buffers(self); buffer++)
    if (!(self->buffers[buffer] = tw_gpu_new_buffer(self->gpu, n_all * sizeof(TwComplex), error)) ||
        !fill(self->gpu, self->buffers[buffer], n_all, guard_values[buffer], error) ||
        !(self->views[buffer] = self->gpu->driver->new_view(
              self->gpu, self->buffers[buffer], self->n_guard_points * sizeof(TwComplex),
              n_points * sizeof(TwComplex), error)))
      return FALSE;
  return TRUE;
}

gboolean tw_kernel_program_fill(TwKernelProgram *self, float filler, GError **error) {
  for (Buffer buffer = OUTPUT; buffer < count_buffers(self); buffer++)
    if (!fill(self->gpu, self->views[buffer], self->n_points, filler, error))
      return FALSE;
  return TRUE;
}

typedef struct {
  TwKernelProgram *program;
  const TwComplex *in;
  TwComplex *out;
  void (*started)(void);
} Call;

static void call(TwGpuQueue *queue, size_t task, gpointer data) {
  const Call *job = data;
  const TwKernelProgram *self = job->program;
  size_t bytes = self->n_points * sizeof(TwComplex);
  /* CUDA reads as many arguments as the kernel declares, so all five must be there. */
  size_t n_args = self->shape.takes_stage || self->gpu->device->backend == &tw_cuda_backend ? 5 : 4;
  Buffer from = INPUT;
  tw_gpu_queue_upload(queue, self->views[from], job->in, bytes);
  for (size_t stage = 0; stage < self->shape.launches && tw_gpu_queue_begin_compute(queue);
       stage++) {
    Buffer to = from == OUTPUT ? OTHER_OUTPUT : OUTPUT;
    TwGpuArg args[] = {tw_arg_buffer(self->views[from]), tw_arg_buffer(self->views[to]),
                       tw_arg_uint(self->size), tw_arg_uint(self->n_points / self->size),
                       tw_arg_uint(stage)};
    /* A later launch may fail for a fault in the one before. */
    if (!self->gpu->driver->launch(queue->stream, &self->kernel, self->shape.grid, args, n_args,
                                   &queue->error) &&
        stage == 0)
      queue->error->code = TW_ERROR_USAGE;
    if (stage == 0 && job->started && !queue->error) {
      if (self->gpu->driver->await_start)
        self->gpu->driver->await_start(queue->stream);
      job->started();
    }
    from = to;
  }
  tw_gpu_queue_download_from(queue, self->views[from], 0, job->out, bytes);
}

gboolean tw_kernel_program_call(TwKernelProgram *self, const TwComplex *in, TwComplex *out,
                                TwTiming *timing, void (*started)(void), GError **error) {
  *timing = (TwTiming){0};
  return tw_gpu_run_tasks(self->gpu, &(TwRun){.timing = timing}, 1, 0, call,
                          &(Call){.program = self, .in = in, .out = out, .started = started},
                          error);
}

/* Raises `reach` to the farthest point of a guard that has changed. */
static gboolean check_guard(TwKernelProgram *self, Buffer buffer, gboolean is_after, size_t *reach,
                            GError **error) {
  size_t count = self->n_guard_points;
  g_autofree TwComplex *guard = tw_new(TwComplex, count, error);
  Transfer transfer = {.buffer = self->buffers[buffer],
                       .first = is_after ? count + self->n_points : 0,
                       .n_points = count,
                       .points = guard};
  if (!guard || !tw_gpu_run_task(self->gpu, download, &transfer, NULL, error))
    return FALSE;
  for (size_t i = 0; i < count; i++)
    if (guard[i].re != guard_values[buffer] || guard[i].im != guard_values[buffer])
      *reach = MAX(*reach, is_after ? i + 1 : count - i);
  return TRUE;
}

gboolean tw_kernel_program_find_strays(TwKernelProgram *self, size_t *before, size_t *after,
                                       GError **error) {
  *before = *after = 0;
  for (Buffer buffer = 0; buffer < count_buffers(self); buffer++)
    if (!check_guard(self, buffer, FALSE, before, error) ||
        !check_guard(self, buffer, TRUE, after, error))
      return FALSE;
  return TRUE;
}
