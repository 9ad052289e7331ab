#include "compute/gpu/tw-gpu.h"

#include "base/tw-error.h"
#include "base/tw-number.h"

#include <glib/gi18n.h>

enum {
  MAX_LOG_CHARACTERS = 400
};

TwGpu *tw_gpu_add_device(const TwBackend *backend, GPtrArray *devices, const char *name,
                         TwDeviceKind kind, const TwGpuDriver *driver, gpointer handle) {
  TwGpu *gpu = g_new0(TwGpu, 1);
  gpu->driver = driver;
  gpu->handle = handle;
  gpu->device = tw_backend_add_device(backend, devices, name, kind, gpu);
  gpu->kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return gpu;
}

static gboolean lower_limit(const char *variable, gint64 least, size_t *limit, GError **error) {
  const char *text = g_getenv(variable);
  gint64 value = G_MAXINT64;
  if (text && *text && !tw_number_parse_integer(text, variable, least, G_MAXINT64, &value, error))
    return FALSE;
  *limit = MIN(*limit, (guint64)value);
  return TRUE;
}

gboolean tw_gpu_open(TwDevice *device, GError **error) {
  TwGpu *gpu = device->state;
  TwGpuLimits *limits = &gpu->limits;
  if (!gpu->driver->open(gpu, error))
    return FALSE;
  if (limits->local_bytes < TW_GPU_LEAST_LOCAL_BYTES ||
      limits->block_items < TW_GPU_LEAST_BLOCK_ITEMS)
    /* Translators: a device's name, and its id such as "opencl:0". */
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("%s (%s) has too little local memory or too few work-items for Twiddle’s "
                     "kernels. Choose another backend."),
                   device->name, device->id);
  return lower_limit("TWIDDLE_GPU_LOCAL_BYTES", TW_GPU_LEAST_LOCAL_BYTES, &limits->local_bytes,
                     error) &&
         lower_limit("TWIDDLE_GPU_BLOCK_ITEMS", TW_GPU_LEAST_BLOCK_ITEMS, &limits->block_items,
                     error) &&
         lower_limit("TWIDDLE_GPU_BUFFER_BYTES", 65536, &limits->buffer_bytes, error);
}

gboolean tw_gpu_fail(const TwGpu *gpu, const char *cause, GError **error) {
  if (gpu->has_guest)
    return tw_fail(error, TW_ERROR_DEVICE, "%s", cause);
  /* Translators: a device's name, its id such as "cuda:0", and the driver's own words. */
  return tw_fail(error, TW_ERROR_DEVICE,
                 _("%s (%s) has failed: %s. Choose another backend, or start Twiddle again."),
                 gpu->device->name, gpu->device->id, cause);
}

gboolean tw_gpu_fail_memory(const TwGpu *gpu, GError **error) {
  /* Translators: a device's name, and its id such as "cuda:0". */
  return tw_fail(error, TW_ERROR_DEVICE,
                 _("%s (%s) is out of memory. Close other programs that use it, or choose a "
                   "smaller N or another backend."),
                 gpu->device->name, gpu->device->id);
}

gboolean tw_gpu_fail_compile(const TwGpu *gpu, const char *log, GError **error) {
  g_autofree char *text = g_utf8_make_valid(log, -1);
  if (gpu->has_guest)
    return tw_fail(error, TW_ERROR_USAGE, "%s", text);
  g_debug("%s", text);
  g_autofree char *start =
      g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_LOG_CHARACTERS));
  /* Translators: a device's name, its id such as "cuda:0", and the compiler's own words. */
  return tw_fail(error, TW_ERROR_DEVICE,
                 _("A kernel failed to compile for %s (%s). Update the driver or choose another "
                   "backend. The compiler said: %s"),
                 gpu->device->name, gpu->device->id, g_strstrip(g_strdelimit(start, "\n", ' ')));
}

gpointer tw_gpu_new_buffer(TwGpu *gpu, size_t bytes, GError **error) {
  if (bytes <= gpu->limits.buffer_bytes)
    return gpu->driver->new_buffer(gpu, bytes, error);
  g_autofree char *wanted = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *limit = g_format_size_full(gpu->limits.buffer_bytes, G_FORMAT_SIZE_IEC_UNITS);
  /* Translators: a device's name, its id such as "cuda:0", and two amounts of memory. */
  g_set_error(error, TW_ERROR, TW_ERROR_DEVICE,
              _("%s (%s) gives at most %s of memory in one piece, and this needs %s. Choose a "
                "smaller N or another backend."),
              gpu->device->name, gpu->device->id, limit, wanted);
  return NULL;
}

void tw_gpu_free_buffer(TwGpu *gpu, gpointer buffer) {
  if (buffer)
    gpu->driver->free_buffer(gpu, buffer);
}
