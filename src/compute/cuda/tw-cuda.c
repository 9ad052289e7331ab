/* The GPU engine's driver for CUDA. Calls are chained with ?: so that the first failure stands. */

#include "compute/cuda/tw-cuda.h"

#include "base/tw-error.h"
#include "compute/cuda/tw-nvrtc.h"

#include <glib/gi18n.h>

enum {
  MAX_NAME = 256,
  DEFAULT_LOCAL_BYTES = 48 * 1024
};

typedef struct {
  int id, capability;
  gpointer context;
} Device;

typedef struct {
  const TwGpu *gpu;
  gpointer stream;
  gpointer start, stop; /* the clock's events, made when first needed */
  gpointer scratch;     /* a byte for claim() to write, likewise */
} Stream;

static const char *describe(int status) {
  const char *text = NULL;
  tw_cuda.cuGetErrorString(status, &text);
  return text ?: _("unknown error");
}

gboolean tw_cuda_check(const TwGpu *gpu, int status, GError **error) {
  if (status == TW_CUDA_ERROR_OUT_OF_MEMORY)
    return tw_gpu_fail_memory(gpu, error);
  if (status == TW_CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
    return tw_fail(error, TW_ERROR_DEVICE,
                   _("NVIDIA’s driver is older than the CUDA Toolkit. Update the driver, or use "
                     "OpenCL."));
  return status == 0 || tw_gpu_fail(gpu, describe(status), error);
}

int tw_cuda_enter(const TwGpu *gpu) {
  return tw_cuda.cuCtxSetCurrent(((const Device *)gpu->handle)->context);
}

gpointer tw_cuda_stream_of(const TwGpuQueue *queue) {
  return ((const Stream *)queue->stream)->stream;
}

int tw_cuda_driver_major(void) {
  int version = 0;
  tw_cuda.cuDriverGetVersion(&version);
  return version / 1000;
}

static int attribute(int id, int which) {
  int value = 0;
  tw_cuda.cuDeviceGetAttribute(&value, which, id);
  return value;
}

static int get_capability(int id) {
  return 10 * attribute(id, TW_CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         attribute(id, TW_CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

static gboolean open_device(TwGpu *gpu, GError **error) {
  Device *device = gpu->handle;
  int id = device->id, major = 0, minor = 0;
  size_t memory = 0;
  tw_nvrtc.nvrtcVersion(&major, &minor);
  if (tw_nvrtc_target(device->capability) == 0)
    return tw_fail(
        error, TW_ERROR_UNAVAILABLE,
        _("The CUDA Toolkit %d.%d no longer supports the %s. Install the CUDA Toolkit %d, "
          "or use OpenCL."),
        major, minor, gpu->device->name, tw_cuda_choose_toolkit(major - 1, device->capability));

  int status = tw_cuda.cuDeviceTotalMem_v2(&memory, id)
                   ?: tw_cuda.cuDevicePrimaryCtxRetain(&device->context, id);
  gpu->limits = (TwGpuLimits){
      .local_bytes = MAX(attribute(id, TW_CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
                         DEFAULT_LOCAL_BYTES),
      .block_items = attribute(id, TW_CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      .buffer_bytes = memory,
      .memory_bytes = memory,
      .units = attribute(id, TW_CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
  };
  g_free(gpu->identity);
  gpu->identity =
      g_strdup_printf("CUDA capability %d, NVRTC %d.%d", device->capability, major, minor);
  return tw_cuda_check(gpu, status, error);
}

static GBytes *compile(TwGpu *gpu, const char *source, GError **error) {
  return tw_nvrtc_compile(gpu, ((const Device *)gpu->handle)->capability, source, error);
}

static gpointer load(TwGpu *gpu, GBytes *binary, const TwGpuKernel *kernel, GError **error) {
  gpointer module = NULL, function = NULL;
  int status =
      tw_cuda_enter(gpu) ?: tw_cuda.cuModuleLoadData(&module, g_bytes_get_data(binary, NULL));
  status = status ?: tw_cuda.cuModuleGetFunction(&function, module, kernel->name);
  if (kernel->local_bytes > DEFAULT_LOCAL_BYTES)
    status = status
                 ?: tw_cuda.cuFuncSetAttribute(function,
                                               TW_CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                               kernel->local_bytes);
  return tw_cuda_check(gpu, status, error) ? function : NULL;
}

static gpointer new_view(TwGpu *gpu, gpointer buffer, size_t offset, size_t bytes, GError **error) {
  return (char *)buffer + offset;
}

static gpointer new_buffer(TwGpu *gpu, size_t bytes, GError **error) {
  gpointer buffer = NULL;
  int status = tw_cuda_enter(gpu) ?: tw_cuda.cuMemAlloc_v2(&buffer, bytes);
  return tw_cuda_check(gpu, status, error) ? buffer : NULL;
}

static void free_buffer(TwGpu *gpu, gpointer buffer) {
  tw_cuda_enter(gpu);
  tw_cuda.cuMemFree_v2(buffer);
}

static size_t count_free_bytes(TwGpu *gpu) {
  size_t free_bytes = 0, total = 0;
  return (tw_cuda_enter(gpu) ?: tw_cuda.cuMemGetInfo_v2(&free_bytes, &total)) ? 0 : free_bytes;
}

static gpointer new_stream(TwGpu *gpu, size_t pinned_bytes, gpointer *pinned, GError **error) {
  Stream stream = {.gpu = gpu};
  int status =
      tw_cuda_enter(gpu) ?: tw_cuda.cuStreamCreate(&stream.stream, TW_CU_STREAM_NON_BLOCKING);
  if (tw_cuda_check(gpu, status ?: tw_cuda.cuMemAllocHost_v2(pinned, pinned_bytes), error))
    return g_memdup2(&stream, sizeof stream);
  g_clear_pointer(&stream.stream, tw_cuda.cuStreamDestroy_v2);
  return NULL;
}

/* Waits for what is on the stream now, and not for what other threads add meanwhile. */
static gboolean await_transfer(const Stream *stream, int status, GError **error) {
  gpointer event = NULL;
  status = status ?: tw_cuda.cuEventCreate(&event, TW_CU_EVENT_DISABLE_TIMING);
  status = status ?: tw_cuda.cuEventRecord(event, stream->stream) ?: tw_cuda.cuEventSynchronize(event);
  g_clear_pointer(&event, tw_cuda.cuEventDestroy_v2);
  return tw_cuda_check(stream->gpu, status, error);
}

static gboolean write_buffer(gpointer handle, gpointer buffer, size_t offset, gpointer pinned,
                             size_t bytes, GError **error) {
  const Stream *stream = handle;
  int status =
      tw_cuda_enter(stream->gpu)
          ?: tw_cuda.cuMemcpyHtoDAsync_v2((char *)buffer + offset, pinned, bytes, stream->stream);
  return await_transfer(stream, status, error);
}

static gboolean read_buffer(gpointer handle, gpointer buffer, size_t offset, gpointer pinned,
                            size_t bytes, GError **error) {
  const Stream *stream = handle;
  int status =
      tw_cuda_enter(stream->gpu)
          ?: tw_cuda.cuMemcpyDtoHAsync_v2(pinned, (char *)buffer + offset, bytes, stream->stream);
  return await_transfer(stream, status, error);
}

static gboolean launch(gpointer handle, const TwGpuKernel *kernel, size_t n_blocks,
                       const TwGpuArg *args, size_t n_args, GError **error) {
  const Stream *stream = handle;
  void *values[TW_GPU_MAX_ARGS];
  for (size_t i = 0; i < n_args; i++)
    values[i] = (void *)&args[i].value;
  int status = tw_cuda_enter(stream->gpu)
                   ?: tw_cuda.cuLaunchKernel(kernel->handle, n_blocks, 1, 1, kernel->block_items, 1,
                                             1, kernel->local_bytes, stream->stream, values, NULL);
  return tw_cuda_check(stream->gpu, status, error);
}

static int record(const Stream *stream, gpointer *event) {
  return (*event ? 0 : tw_cuda.cuEventCreate(event, 0))
             ?: tw_cuda.cuEventRecord(*event, stream->stream);
}

static gboolean claim(gpointer handle, GError **error) {
  Stream *stream = handle;
  int status = tw_cuda_enter(stream->gpu)
                   ?: stream->scratch ? 0
                                      : tw_cuda.cuMemAlloc_v2(&stream->scratch, 1);
  status = status ?: tw_cuda.cuMemsetD8Async(stream->scratch, 0, 1, stream->stream);
  return tw_cuda_check(stream->gpu, status ?: tw_cuda.cuStreamSynchronize(stream->stream), error);
}

static void stand_still(void *microseconds) {
  g_usleep(GPOINTER_TO_UINT(microseconds));
}

static gboolean start_clock(gpointer handle, double head_start, GError **error) {
  Stream *stream = handle;
  int status = tw_cuda_enter(stream->gpu);
  if (head_start > 0)
    status =
        status
            ?: tw_cuda.cuLaunchHostFunc(stream->stream, stand_still,
                                        GUINT_TO_POINTER((guint)(head_start * G_USEC_PER_SEC)));
  return tw_cuda_check(stream->gpu, status ?: record(stream, &stream->start), error);
}

static gboolean finish(gpointer handle, double *seconds, GError **error) {
  Stream *stream = handle;
  int status = tw_cuda_enter(stream->gpu) ?: seconds ? record(stream, &stream->stop) : 0;
  status = status ?: tw_cuda.cuStreamSynchronize(stream->stream);
  if (seconds) {
    float milliseconds = 0;
    status = status ?: tw_cuda.cuEventElapsedTime(&milliseconds, stream->start, stream->stop);
    *seconds = 1e-3 * milliseconds;
  }
  return tw_cuda_check(stream->gpu, status, error);
}

static const TwGpuDriver driver = {
    .open = open_device,
    .compile = compile,
    .load = load,
    .new_view = new_view,
    .new_buffer = new_buffer,
    .free_buffer = free_buffer,
    .count_free_bytes = count_free_bytes,
    .new_stream = new_stream,
    .write = write_buffer,
    .read = read_buffer,
    .launch = launch,
    .claim = claim,
    .start_clock = start_clock,
    .finish = finish,
};

static gboolean explain_start(int status, GError **error) {
  switch (status) {
  case TW_CUDA_ERROR_NO_DEVICE:
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("NVIDIA’s driver finds no graphics card. Check that one is fitted and that "
                     "CUDA_VISIBLE_DEVICES does not hide it."));
  case TW_CUDA_ERROR_STUB_LIBRARY:
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("The libcuda.so.1 that was found is the CUDA Toolkit’s stub. Take its folder "
                     "out of LD_LIBRARY_PATH, and install NVIDIA’s driver."));
  case TW_CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("NVIDIA’s library and kernel module are of different versions, as happens "
                     "after an update. Restart the computer."));
  default:
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("NVIDIA’s driver did not start: %s. Check it with nvidia-smi."),
                   describe(status));
  }
}

static gboolean probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  if (!tw_cuda_api_load(error))
    return FALSE;
  int n_devices = 0, status = tw_cuda.cuInit(0) ?: tw_cuda.cuDeviceGetCount(&n_devices);
  if (status != 0 || n_devices == 0)
    return explain_start(status ?: TW_CUDA_ERROR_NO_DEVICE, error);
  int oldest = G_MAXINT;
  for (int i = 0, id = 0; i < n_devices && tw_cuda.cuDeviceGet(&id, i) == 0; i++)
    oldest = MIN(oldest, get_capability(id));
  if (!tw_nvrtc_api_load(tw_cuda_driver_major(), oldest, error))
    return FALSE;

  for (int i = 0; i < n_devices; i++) {
    Device *device = g_new0(Device, 1);
    char name[MAX_NAME] = "";
    tw_cuda.cuDeviceGet(&device->id, i);
    tw_cuda.cuDeviceGetName(name, sizeof name, device->id);
    device->capability = get_capability(device->id);
    tw_gpu_add_device(backend, devices, name, TW_DEVICE_GPU, &driver, device);
  }
  return TRUE;
}

const TwBackend tw_cuda_backend = {
    .name = "cuda", .label = "CUDA", .probe = probe, TW_GPU_BACKEND_FUNCTIONS};

gboolean tw_cuda_probe_peer(const TwBackend *backend, GPtrArray *devices, GError **error) {
  const TwDevice *ours = tw_device_find(tw_cuda_backend.name, error);
  return ours && tw_backend_add_device(backend, devices, ours->name, ours->kind, ours->state);
}

gboolean tw_cuda_open_peer(TwDevice *device, GError **error) {
  return tw_device_open(((TwGpu *)device->state)->device, error);
}
