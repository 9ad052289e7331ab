/* The GPU engine's driver for OpenCL 1.1 and later. */

#include "base/tw-clock.h"
#include "compute/gpu/tw-gpu.h"
#include "compute/opencl/tw-opencl-advice.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <glib/gi18n.h>

enum {
  MAX_PLATFORMS = 16,
  MAX_DEVICES = 16,
  MAX_TEXT = 1024,
  /* A device's own figure holds only for kernels that use few registers. */
  SAFE_BLOCK_ITEMS = 256,
  CLOCK_TRIAL_US = 2000,
  START_POLL_US = 500,
  LONGEST_START_S = 30,
};

typedef struct {
  cl_device_id id;
  cl_context context;
  gboolean has_clock; /* that keeps time; otherwise the host's stands in */
} Device;

typedef struct {
  const TwGpu *gpu;
  cl_command_queue queue;
  cl_mem pinned; /* never released, and kept where a leak checker finds it */
  gboolean is_timing;
  cl_event first, last; /* launches since the clock started */
  double host_start;
} Stream;

/* A kernel's arguments are its state, from clSetKernelArg() until it is enqueued. */
static GMutex arguments_mutex;

#define DEVICE_INFO(id, name, type) (*(type *)get_info(id, name, &(type){0}, sizeof(type)))
#define DEVICE_TEXT(id, name) ((char *)get_info(id, name, (char[MAX_TEXT]){0}, MAX_TEXT - 1))

static gpointer get_info(cl_device_id id, cl_device_info name, gpointer value, size_t bytes) {
  clGetDeviceInfo(id, name, bytes, value, NULL);
  return value;
}

static gboolean check(const TwGpu *gpu, cl_int status, GError **error) {
  if (status == CL_SUCCESS)
    return TRUE;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    return tw_gpu_fail_memory(gpu, error);
  g_autofree char *cause = g_strdup_printf(_("OpenCL error %d"), status);
  return tw_gpu_fail(gpu, cause, error);
}

/* Asked for a binary, PoCL compiles everything an extra time. It has a cache of its own, so on a
 * processor the source stands in for the binary. */
static gboolean keeps_source(const TwGpu *gpu) {
  return gpu->device->kind == TW_DEVICE_CPU;
}

/* Seconds on the device's clock at the end of a small write, or 0. The host's clock is read before
 * and after. */
static double stamp(cl_command_queue queue, cl_mem buffer, double host[2]) {
  static const cl_uint zero = 0;
  cl_event event;
  cl_ulong end = 0;
  host[0] = tw_clock_now();
  if (clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof zero, &zero, 0, NULL, &event) ==
      CL_SUCCESS) {
    clWaitForEvents(1, &event);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(event);
  }
  host[1] = tw_clock_now();
  return 1e-9 * (double)end;
}

/* Some drivers give the same times for every event. */
static gboolean check_clock(const Device *device) {
  cl_command_queue queue =
      clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, NULL);
  cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, sizeof(cl_uint), NULL, NULL);
  gboolean keeps_time = FALSE;
  if (queue && buffer) {
    double first[2], second[2], start = stamp(queue, buffer, first);
    g_usleep(CLOCK_TRIAL_US);
    double seconds = stamp(queue, buffer, second) - start;
    keeps_time = seconds > 0.8 * (second[0] - first[1]) && seconds < 1.25 * (second[1] - first[0]);
  }
  g_clear_pointer(&buffer, clReleaseMemObject);
  g_clear_pointer(&queue, clReleaseCommandQueue);
  return keeps_time;
}

static gboolean open_device(TwGpu *gpu, GError **error) {
  Device *device = gpu->handle;
  cl_device_id id = device->id;
  gpu->limits = (TwGpuLimits){
      .local_bytes = DEVICE_INFO(id, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong),
      .block_items = MIN(DEVICE_INFO(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t), SAFE_BLOCK_ITEMS),
      .buffer_bytes = DEVICE_INFO(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong),
      .memory_bytes = DEVICE_INFO(id, CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong),
      .units = DEVICE_INFO(id, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint),
  };
  if (device->context)
    return TRUE;
  g_free(gpu->identity);
  gpu->identity =
      g_strjoin(", ", gpu->device->name, DEVICE_TEXT(id, CL_DEVICE_VERSION),
                DEVICE_TEXT(id, CL_DRIVER_VERSION), keeps_source(gpu) ? "source" : "binary", NULL);
  cl_int status;
  device->context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
  device->has_clock = status == CL_SUCCESS && check_clock(device);
  g_debug("%s is timed by %s clock", gpu->device->id, device->has_clock ? "its own" : "the host's");
  gpu->compiles_on_load = keeps_source(gpu);
  return check(gpu, status, error);
}

static gboolean build(const TwGpu *gpu, cl_program program, GError **error) {
  const Device *device = gpu->handle;
  gboolean has_fma =
      (DEVICE_INFO(device->id, CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config) & CL_FP_FMA) != 0;
  cl_int status =
      clBuildProgram(program, 1, &device->id, has_fma ? "-w" : "-w -DLACKS_FMA", NULL, NULL);
  if (status != CL_BUILD_PROGRAM_FAILURE)
    return check(gpu, status, error);
  size_t length = 0;
  clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
  g_autofree char *log = g_malloc0(length + 1);
  clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
  return tw_gpu_fail_compile(gpu, log, error);
}

static GBytes *get_binary(const TwGpu *gpu, cl_program program, GError **error) {
  size_t length = 0;
  if (!check(gpu, clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, NULL),
             error))
    return NULL;
  g_autofree guchar *binary = g_malloc(length);
  if (!check(gpu, clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL),
             error))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&binary), length);
}

static cl_program from_source(const TwGpu *gpu, const char *source, cl_int *status) {
  return clCreateProgramWithSource(((const Device *)gpu->handle)->context, 1, &source, NULL,
                                   status);
}

static cl_program from_binary(const TwGpu *gpu, GBytes *binary, cl_int *status) {
  const Device *device = gpu->handle;
  size_t length;
  const guchar *bytes = g_bytes_get_data(binary, &length);
  return clCreateProgramWithBinary(device->context, 1, &device->id, &length, &bytes, NULL, status);
}

static GBytes *compile(TwGpu *gpu, const char *source, GError **error) {
  if (keeps_source(gpu))
    return g_bytes_new(source, strlen(source) + 1);
  cl_int status;
  cl_program program = from_source(gpu, source, &status);
  if (!check(gpu, status, error))
    return NULL;
  GBytes *binary = build(gpu, program, error) ? get_binary(gpu, program, error) : NULL;
  clReleaseProgram(program);
  return binary;
}

/* Some drivers finish compiling at a kernel's first launch. So we launch it here with nothing to
 * do, in the background thread, whose wait can be cancelled. Every argument is a pointer or has
 * four bytes. */
static gboolean warm_up(const TwGpu *gpu, cl_kernel kernel, size_t block_items, GError **error) {
  const Device *device = gpu->handle;
  static const cl_ulong zero = 0;
  cl_uint n_args = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof n_args, &n_args, NULL);
  for (cl_uint i = 0; i < n_args; i++)
    if (clSetKernelArg(kernel, i, sizeof(cl_uint), &zero) != CL_SUCCESS)
      clSetKernelArg(kernel, i, sizeof(cl_mem), &zero);

  cl_int status;
  cl_command_queue queue = clCreateCommandQueue(device->context, device->id, 0, &status);
  if (!check(gpu, status, error))
    return FALSE;
  status =
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &block_items, &block_items, 0, NULL, NULL);
  status = status ?: clFinish(queue);
  clReleaseCommandQueue(queue);
  return check(gpu, status, error);
}

static gpointer load(TwGpu *gpu, GBytes *binary, const TwGpuKernel *kernel, GError **error) {
  cl_int status;
  cl_program program = keeps_source(gpu) ? from_source(gpu, g_bytes_get_data(binary, NULL), &status)
                                         : from_binary(gpu, binary, &status);
  if (!check(gpu, status, error))
    return NULL;
  cl_kernel handle = NULL;
  if (build(gpu, program, error)) {
    handle = clCreateKernel(program, kernel->name, &status);
    if (check(gpu, status, error) && !gpu->has_guest &&
        !warm_up(gpu, handle, kernel->block_items, error))
      clReleaseKernel(g_steal_pointer(&handle));
  }
  clReleaseProgram(program);
  return handle;
}

static gpointer new_memory(const TwGpu *gpu, cl_mem_flags flags, size_t bytes, GError **error) {
  const Device *device = gpu->handle;
  cl_int status;
  cl_mem buffer = clCreateBuffer(device->context, flags, bytes, NULL, &status);
  return check(gpu, status, error) ? buffer : NULL;
}

static gpointer new_view(TwGpu *gpu, gpointer buffer, size_t offset, size_t bytes, GError **error) {
  cl_int status;
  cl_buffer_region region = {.origin = offset, .size = bytes};
  cl_mem view = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  return check(gpu, status, error) ? view : NULL;
}

static gpointer new_buffer(TwGpu *gpu, size_t bytes, GError **error) {
  return new_memory(gpu, CL_MEM_READ_WRITE, bytes, error);
}

static void free_buffer(TwGpu *gpu, gpointer buffer) {
  clReleaseMemObject(buffer);
}

static size_t count_available_host_bytes(void) {
  static const char key[] = "MemAvailable:";
  g_autofree char *text = NULL;
  const char *line =
      g_file_get_contents("/proc/meminfo", &text, NULL, NULL) ? strstr(text, key) : NULL;
  return line ? g_ascii_strtoull(line + strlen(key), NULL, 10) * 1024 : 0;
}

/* OpenCL cannot tell, so other programs are taken to use half. */
static size_t count_free_bytes(TwGpu *gpu) {
  cl_device_id id = ((const Device *)gpu->handle)->id;
  size_t half = DEVICE_INFO(id, CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong) / 2;
  if (!DEVICE_INFO(id, CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool))
    return half;
  size_t available = count_available_host_bytes();
  return MIN(half, available);
}

static gpointer new_stream(TwGpu *gpu, size_t pinned_bytes, gpointer *pinned, GError **error) {
  const Device *device = gpu->handle;
  cl_mem memory = new_memory(gpu, CL_MEM_ALLOC_HOST_PTR, pinned_bytes, error);
  if (!memory)
    return NULL;
  cl_int status;
  Stream stream = {.gpu = gpu};
  stream.queue =
      clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
  if (status == CL_SUCCESS)
    *pinned = clEnqueueMapBuffer(stream.queue, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                 pinned_bytes, 0, NULL, NULL, &status);
  if (check(gpu, status, error)) {
    stream.pinned = memory;
    return g_memdup2(&stream, sizeof stream);
  }
  g_clear_pointer(&stream.queue, clReleaseCommandQueue);
  clReleaseMemObject(memory);
  return NULL;
}

static gboolean write_buffer(gpointer handle, gpointer buffer, size_t offset, gpointer pinned,
                             size_t bytes, GError **error) {
  const Stream *stream = handle;
  /* A blocking write may return once the driver has a copy, so wait for its event instead. */
  cl_event event;
  cl_int status =
      clEnqueueWriteBuffer(stream->queue, buffer, CL_FALSE, offset, bytes, pinned, 0, NULL, &event);
  if (status == CL_SUCCESS) {
    status = clWaitForEvents(1, &event);
    clReleaseEvent(event);
  }
  return check(stream->gpu, status, error);
}

static gboolean read_buffer(gpointer handle, gpointer buffer, size_t offset, gpointer pinned,
                            size_t bytes, GError **error) {
  const Stream *stream = handle;
  return check(
      stream->gpu,
      clEnqueueReadBuffer(stream->queue, buffer, CL_TRUE, offset, bytes, pinned, 0, NULL, NULL),
      error);
}

static gboolean launch(gpointer handle, const TwGpuKernel *kernel, size_t n_blocks,
                       const TwGpuArg *args, size_t n_args, GError **error) {
  Stream *stream = handle;
  size_t n_items = n_blocks * kernel->block_items;
  g_clear_pointer(&stream->last, clReleaseEvent);
  cl_event *event = !stream->is_timing ? NULL : stream->first ? &stream->last : &stream->first;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&arguments_mutex);
  cl_int status = CL_SUCCESS;
  for (size_t i = 0; i < n_args; i++)
    status = status ?: clSetKernelArg(kernel->handle, i, args[i].bytes, &args[i].value);
  status = status
               ?: clEnqueueNDRangeKernel(stream->queue, kernel->handle, 1, NULL, &n_items,
                                         &kernel->block_items, 0, NULL, event);
  return check(stream->gpu, status, error);
}

/* PoCL compiles for each shape of launch, before it calls the kernel running. */
static void await_start(gpointer handle) {
  const Stream *stream = handle;
  if (!stream->first || !keeps_source(stream->gpu))
    return;
  clFlush(stream->queue);
  cl_int state = CL_QUEUED;
  for (double end = tw_clock_now() + LONGEST_START_S; state > CL_RUNNING && tw_clock_now() < end;) {
    clGetEventInfo(stream->first, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    g_usleep(START_POLL_US);
  }
}

/* The clock starts with the first kernel itself, so it needs no head start. */
static gboolean start_clock(gpointer handle, double head_start, GError **error) {
  Stream *stream = handle;
  stream->is_timing = ((const Device *)stream->gpu->handle)->has_clock;
  stream->host_start = tw_clock_now();
  return TRUE;
}

static gboolean finish(gpointer handle, double *seconds, GError **error) {
  Stream *stream = handle;
  cl_int status = clFinish(stream->queue);
  if (seconds) {
    cl_ulong start = 0, end = 0;
    if (stream->first) {
      status = status
                   ?: clGetEventProfilingInfo(stream->first, CL_PROFILING_COMMAND_START,
                                              sizeof start, &start, NULL);
      status = status
                   ?: clGetEventProfilingInfo(stream->last ?: stream->first,
                                              CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    }
    *seconds = stream->is_timing ? 1e-9 * (end - start) : tw_clock_now() - stream->host_start;
    stream->is_timing = FALSE;
    g_clear_pointer(&stream->first, clReleaseEvent);
    g_clear_pointer(&stream->last, clReleaseEvent);
  }
  return check(stream->gpu, status, error);
}

static const TwGpuDriver driver = {
    .may_die_compiling = TRUE,
    .open = open_device,
    .compile = compile,
    .load = load,
    .new_view = new_view,
    .free_view = free_buffer,
    .new_buffer = new_buffer,
    .free_buffer = free_buffer,
    .count_free_bytes = count_free_bytes,
    .new_stream = new_stream,
    .write = write_buffer,
    .read = read_buffer,
    .launch = launch,
    .await_start = await_start,
    .start_clock = start_clock,
    .finish = finish,
};

static void add_devices(const TwBackend *backend, GPtrArray *devices, cl_platform_id platform,
                        TwDeviceKind kind) {
  cl_device_id ids[MAX_DEVICES];
  cl_uint n_ids = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &n_ids) != CL_SUCCESS)
    return;
  for (cl_uint i = 0; i < MIN(n_ids, MAX_DEVICES); i++) {
    gboolean is_cpu =
        (DEVICE_INFO(ids[i], CL_DEVICE_TYPE, cl_device_type) & CL_DEVICE_TYPE_CPU) != 0;
    if (is_cpu == (kind == TW_DEVICE_CPU) &&
        DEVICE_INFO(ids[i], CL_DEVICE_COMPILER_AVAILABLE, cl_bool))
      tw_gpu_add_device(backend, devices, DEVICE_TEXT(ids[i], CL_DEVICE_NAME), kind, &driver,
                        g_memdup2(&(Device){.id = ids[i]}, sizeof(Device)));
  }
}

static gboolean probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint n_platforms = 0;
  if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &n_platforms) != CL_SUCCESS)
    n_platforms = 0;
  static const TwDeviceKind best_first[] = {TW_DEVICE_GPU, TW_DEVICE_CPU};
  for (size_t k = 0; k < G_N_ELEMENTS(best_first); k++)
    for (cl_uint i = 0; i < MIN(n_platforms, MAX_PLATFORMS); i++)
      add_devices(backend, devices, platforms[i], best_first[k]);
  return devices->len > 0 || tw_opencl_explain_absence(n_platforms > 0, error);
}

const TwBackend tw_opencl_backend = {
    .name = "opencl", .label = "OpenCL", .probe = probe, TW_GPU_BACKEND_FUNCTIONS};
