#include "bench/tw-bench-device.h"

#include <glib/gi18n.h>

const TwName tw_device_kind_names[] = {{"cpu", N_("CPU")}, {"gpu", N_("GPU")}, {NULL, NULL}};

static char *make_label(const TwBenchDevice *device) {
  guint index = 0;
  const TwBackend *backend = tw_device_parse_id(device->id, TRUE, &index, NULL);
  const char *family = backend ? tw_backend_get_label(backend) : device->id;
  g_autofree char *label = index ? g_strdup_printf("%s:%u", family, index) : g_strdup(family);
  gboolean is_gpu_interface_on_cpu = *device->name && device->kind == TW_DEVICE_CPU &&
                                     !device->is_peer && !g_str_equal(device->backend, "cpu");
  /* Translators: a GPU interface, such as OpenCL, whose device is really the processor. */
  return is_gpu_interface_on_cpu ? g_strdup_printf(_("%s (CPU)"), label) : g_steal_pointer(&label);
}

TwBenchDevice *tw_bench_device_new(const char *id, const char *name, TwDeviceKind kind,
                                   gboolean is_peer) {
  TwBenchDevice *device = g_atomic_rc_box_new0(TwBenchDevice);
  device->id = g_strdup(id);
  device->backend = g_strndup(id, strcspn(id, ":"));
  device->name = g_strdup(name);
  device->kind = kind;
  device->is_peer = is_peer;
  device->label = make_label(device);
  return device;
}

static TwBenchDevice *new_present(TwDevice *handle) {
  TwBenchDevice *device = tw_bench_device_new(handle->id, handle->name, handle->kind,
                                              tw_backend_is_peer(handle->backend));
  device->handle = handle;
  return device;
}

static TwBenchDevice *new_missing(const TwBackend *backend, guint index, const GError *reason) {
  const char *name = tw_backend_get_name(backend);
  g_autofree char *id = index ? g_strdup_printf("%s:%u", name, index) : g_strdup(name);
  TwBenchDevice *device = tw_bench_device_new(id, "", TW_DEVICE_CPU, tw_backend_is_peer(backend));
  device->missing = g_strdup(reason->message);
  return device;
}

TwBenchDevice *tw_bench_device_ref(TwBenchDevice *device) {
  return g_atomic_rc_box_acquire(device);
}

static void device_clear(gpointer data) {
  TwBenchDevice *device = data;
  g_free(device->id);
  g_free(device->backend);
  g_free(device->name);
  g_free(device->label);
  g_free(device->missing);
}

void tw_bench_device_unref(TwBenchDevice *device) {
  g_atomic_rc_box_release_full(device, device_clear);
}

gboolean tw_bench_device_transforms(const TwBenchDevice *device) {
  return !g_str_equal(device->backend, "copy");
}

GPtrArray *tw_bench_devices_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)tw_bench_device_unref);
}

static gboolean have_same_id(gconstpointer a, gconstpointer b) {
  return g_str_equal(((const TwBenchDevice *)a)->id, ((const TwBenchDevice *)b)->id);
}

static void take_once(GPtrArray *devices, TwBenchDevice *device) {
  if (g_ptr_array_find_with_equal_func(devices, device, have_same_id, NULL))
    tw_bench_device_unref(device);
  else
    g_ptr_array_add(devices, device);
}

void tw_bench_devices_add_all(GPtrArray *devices, const TwBackend *const *backends) {
  for (; *backends; backends++) {
    g_autoptr(GError) reason = NULL;
    const GPtrArray *handles = tw_backend_get_devices(*backends, &reason);
    if (!handles && !tw_backend_is_rare(*backends))
      take_once(devices, new_missing(*backends, 0, reason));
    for (guint i = 0; handles && i < handles->len; i++)
      take_once(devices, new_present(handles->pdata[i]));
  }
}

gboolean tw_bench_devices_add(GPtrArray *devices, const char *id, GError **error) {
  guint index = 0;
  const TwBackend *backend = tw_device_parse_id(id, TRUE, &index, error);
  if (!backend)
    return FALSE;
  g_autoptr(GError) reason = NULL;
  TwDevice *handle = tw_device_find(id, &reason);
  take_once(devices, handle ? new_present(handle) : new_missing(backend, index, reason));
  return TRUE;
}
