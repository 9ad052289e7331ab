/* The linker sends the program's calls to OpenCL through the wrappers here. */
#include "compute/tw-opencl-leaks.h"

#include "compute/gpu/tw-gpu-method.h"
#include "compute/tw-plan-cache.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

enum {
  OBJECTS_IN_A_STREAM = 2 /* a command queue and pinned memory */
};

static int n_held;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define WRAP(type, name, parameters, arguments, change)                                            \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters {                                                                  \
    type result = __real_##name arguments;                                                         \
    g_atomic_int_add(&n_held, change);                                                             \
    return result;                                                                                 \
  }
#define WRAP_RELEASE(name, type) WRAP(cl_int, name, (type object), (object), -1)

WRAP(cl_mem, clCreateBuffer,
     (cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *status),
     (context, flags, bytes, host, status), result != NULL)
WRAP(cl_mem, clCreateSubBuffer,
     (cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, void *info, cl_int *status),
     (buffer, flags, type, info, status), result != NULL)
WRAP(cl_command_queue, clCreateCommandQueue,
     (cl_context context, cl_device_id id, cl_command_queue_properties flags, cl_int *status),
     (context, id, flags, status), result != NULL)
WRAP(cl_program, clCreateProgramWithSource,
     (cl_context context, cl_uint count, char **texts, size_t *lengths, cl_int *status),
     (context, count, texts, lengths, status), result != NULL)
WRAP(cl_program, clCreateProgramWithBinary,
     (cl_context context, cl_uint count, cl_device_id *ids, size_t *lengths, guchar **binaries,
      cl_int *statuses, cl_int *status),
     (context, count, ids, lengths, binaries, statuses, status), result != NULL)
WRAP(cl_int, clEnqueueWriteBuffer,
     (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
      void *host, cl_uint n_waits, cl_event *waits, cl_event *event),
     (queue, buffer, blocks, offset, bytes, host, n_waits, waits, event),
     event != NULL && result == CL_SUCCESS)
WRAP(cl_int, clEnqueueNDRangeKernel,
     (cl_command_queue queue, cl_kernel kernel, cl_uint rank, size_t *offset, size_t *items,
      size_t *block, cl_uint n_waits, cl_event *waits, cl_event *event),
     (queue, kernel, rank, offset, items, block, n_waits, waits, event),
     event != NULL && result == CL_SUCCESS)
WRAP_RELEASE(clReleaseMemObject, cl_mem)
WRAP_RELEASE(clReleaseCommandQueue, cl_command_queue)
WRAP_RELEASE(clReleaseProgram, cl_program)
WRAP_RELEASE(clReleaseEvent, cl_event)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static int drop_caches_and_count_kept(const TwDevice *device) {
  TwGpu *gpu = device->state;
  tw_plan_cache_forget(device);
  g_queue_clear_full(&gpu->recent_methods, (GDestroyNotify)tw_gpu_method_unref);
  int n_kept = 0;
  for (const GList *link = gpu->idle_queues.head; link; link = link->next) {
    const TwGpuQueue *queue = link->data;
    n_kept += OBJECTS_IN_A_STREAM + !!queue->data + !!queue->spare + !!queue->table;
  }
  return n_kept;
}

void tw_test_opencl_leaks(void) {
  g_autoptr(GError) error = NULL;
  const GPtrArray *devices = tw_backend_get_devices(&tw_opencl_backend, &error);
  if (!devices) {
    g_test_skip(error->message);
    return;
  }
  int n_kept = 0;
  for (guint i = 0; i < devices->len; i++)
    n_kept += drop_caches_and_count_kept(devices->pdata[i]);
  g_assert_cmpint(g_atomic_int_get(&n_held), ==, n_kept);
}
