#pragma once

#include "compute/tw-backend.h"

/* The GPU engine serves every API through a TwGpuDriver. Buffers, streams and loaded kernels are
 * the driver's own handles. A block is a CUDA thread block or an OpenCL work-group. Work-item and
 * local memory are OpenCL's words for CUDA's thread and shared memory. */

typedef struct TwGpu TwGpu;

/* A device must offer this much. */
enum {
  TW_GPU_LEAST_LOCAL_BYTES = 16384,
  TW_GPU_LEAST_BLOCK_ITEMS = 64
};

typedef struct {
  size_t local_bytes;  /* of one block */
  size_t block_items;  /* work-items in one block */
  size_t buffer_bytes; /* of one allocation */
  size_t memory_bytes;
  size_t units; /* multiprocessors or compute units */
} TwGpuLimits;

typedef struct {
  const char *name;
  size_t block_items;
  size_t local_bytes;
  gpointer handle;
} TwGpuKernel;

typedef struct {
  size_t bytes;
  union {
    gpointer buffer;
    guint32 integer;
    float real;
  } value;
} TwGpuArg;

enum {
  TW_GPU_MAX_ARGS = 16
};

/* Any thread may call any of these, and several may read and write on one stream at once. */
typedef struct {
  gboolean may_die_compiling; /* see tw-gpu-compiler.h */

  /* Creates the context, and fills in the limits and the identity. */
  gboolean (*open)(TwGpu *gpu, GError **error);
  GBytes *(*compile)(TwGpu *gpu, const char *source, GError **error);
  gpointer (*load)(TwGpu *gpu, GBytes *binary, const TwGpuKernel *kernel, GError **error);

  /* A part of a buffer, as a kernel's argument. `offset` is a multiple of 4096. */
  gpointer (*new_view)(TwGpu *gpu, gpointer buffer, size_t offset, size_t bytes, GError **error);
  void (*free_view)(TwGpu *gpu, gpointer view); /* may be NULL */

  gpointer (*new_buffer)(TwGpu *gpu, size_t bytes, GError **error);
  void (*free_buffer)(TwGpu *gpu, gpointer buffer);
  size_t (*count_free_bytes)(TwGpu *gpu); /* or a cautious guess */
  /* An in-order stream with pinned host memory for its transfers. Both last for ever. */
  gpointer (*new_stream)(TwGpu *gpu, size_t pinned_bytes, gpointer *pinned, GError **error);

  /* These two return when the transfer is done. */
  gboolean (*write)(gpointer stream, gpointer buffer, size_t offset, gpointer pinned, size_t bytes,
                    GError **error);
  gboolean (*read)(gpointer stream, gpointer buffer, size_t offset, gpointer pinned, size_t bytes,
                   GError **error);

  gboolean (*launch)(gpointer stream, const TwGpuKernel *kernel, size_t n_blocks,
                     const TwGpuArg *args, size_t n_args, GError **error);
  /* Optional. Waits while the driver compiles the first launch since the clock started. */
  void (*await_start)(gpointer stream);
  /* Optional. Waits until the device has turned from any other context to this one. That takes
   * longer than most kernels, and would otherwise count as part of the first. */
  gboolean (*claim)(gpointer stream, GError **error);
  /* The stream may stand still for `head_start` seconds first, so that the launches to come are all
   * waiting by then and the host's time to make them does not count as the device's. */
  gboolean (*start_clock)(gpointer stream, double head_start, GError **error);
  /* Waits for the stream. If `seconds` is set, stops the clock and gives the device's time. */
  gboolean (*finish)(gpointer stream, double *seconds, GError **error);
} TwGpuDriver;

/* The state of a TwDevice. */
struct TwGpu {
  const TwGpuDriver *driver;
  gpointer handle; /* the driver's own */
  TwDevice *device;
  char *identity; /* all that decides whether a compiled kernel suits this device */
  TwGpuLimits limits;
  /* Set in a process that runs a person's own kernel. An error then has only the driver's words,
   * with TW_ERROR_USAGE if they are a compiler's, and loading a kernel does not launch it. */
  gboolean has_guest;
  gboolean compiles_on_load; /* even what was compiled before; `open` may set it */

  GMutex kernels_mutex; /* held throughout a build for which no thread can be started */
  GHashTable *kernels;

  GMutex mutex; /* guards the rest, and is never held while the driver works */
  GQueue idle_queues;
  GQueue recent_methods;
  size_t resident_bytes;
  gboolean has_compiled; /* since the program started */
};

TwGpu *tw_gpu_add_device(const TwBackend *backend, GPtrArray *devices, const char *name,
                         TwDeviceKind kind, const TwGpuDriver *driver, gpointer handle);

/* For a driver to report a failed call. All three return FALSE. */
gboolean tw_gpu_fail(const TwGpu *gpu, const char *cause, GError **error);
gboolean tw_gpu_fail_memory(const TwGpu *gpu, GError **error);
gboolean tw_gpu_fail_compile(const TwGpu *gpu, const char *log, GError **error);

gpointer tw_gpu_new_buffer(TwGpu *gpu, size_t bytes, GError **error);
void tw_gpu_free_buffer(TwGpu *gpu, gpointer buffer); /* which may be NULL */

/* All of a TwBackend but its probe. */
gboolean tw_gpu_open(TwDevice *device, GError **error);
gboolean tw_gpu_fill_window(TwDevice *device, const TwWindow *window, size_t length,
                            float *coefficients, GError **error);
gpointer tw_gpu_plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error);
gboolean tw_gpu_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                          const TwRun *run, GError **error);
gboolean tw_gpu_power(const TwPlan *plan, const TwFrames *frames, float *rows, const TwRun *run,
                      GError **error);
void tw_gpu_free_plan(gpointer state);
gboolean tw_gpu_keep(TwResident *resident, GCancellable *cancellable, GError **error);
gboolean tw_gpu_write_resident(const TwResidentSignal *to, const float *samples, size_t count,
                               GCancellable *cancellable, GError **error);
gboolean tw_gpu_power_resident(const TwPlan *plan, const TwResidentSignal *signal,
                               const TwFrames *frames, const TwCells *cells, float *rows,
                               const TwRun *run, GError **error);
void tw_gpu_free_resident(TwResident *resident);
double tw_gpu_forecast(const TwDevice *device, const TwCost *cost, unsigned threads);

#define TW_GPU_BACKEND_FUNCTIONS                                                                   \
  .open = tw_gpu_open, .fill_window = tw_gpu_fill_window, .plan = tw_gpu_plan,                     \
  .transform = tw_gpu_transform, .power = tw_gpu_power, .free_plan = tw_gpu_free_plan,             \
  .keep = tw_gpu_keep, .write_resident = tw_gpu_write_resident,                                    \
  .power_resident = tw_gpu_power_resident, .free_resident = tw_gpu_free_resident,                  \
  .forecast = tw_gpu_forecast
