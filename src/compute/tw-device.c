#include "compute/tw-device.h"

#include "base/tw-error.h"
#include "base/tw-number.h"
#include "compute/tw-backend.h"

#include <glib/gi18n.h>

enum {
  MAX_DEVICE_INDEX = 255
};

static const TwBackend *const backends[] = {&tw_cpu_backend, &tw_cuda_backend, &tw_opencl_backend,
                                            NULL};

/* Each backend has its own lock, so that a slow driver holds up no other backend. */
typedef struct {
  GMutex mutex;
  GPtrArray *devices;
  GError *error;
  GSList *opened;
  _Atomic gboolean is_started; /* read without the lock, which a slow driver may hold */
} Probe;

static Probe *probe_of(const TwBackend *backend) {
  static GMutex mutex;
  static GHashTable *probes; /* by backend */
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  if (!probes)
    probes = g_hash_table_new(NULL, NULL);
  if (!g_hash_table_contains(probes, backend))
    g_hash_table_insert(probes, (gpointer)backend, g_new0(Probe, 1));
  return g_hash_table_lookup(probes, backend);
}

const TwBackend *const *tw_backends(void) {
  return backends;
}

const char *tw_backend_get_name(const TwBackend *backend) {
  return backend->name;
}

const char *tw_backend_get_label(const TwBackend *backend) {
  return _(backend->label);
}

gboolean tw_backend_is_peer(const TwBackend *backend) {
  return backend->is_peer;
}

gboolean tw_backend_is_rare(const TwBackend *backend) {
  return backend->is_rare;
}

TwDevice *tw_backend_add_device(const TwBackend *backend, GPtrArray *devices, const char *name,
                                TwDeviceKind kind, gpointer state) {
  gboolean is_numbered = backend != &tw_cpu_backend && !backend->is_peer;
  TwDevice *device = g_new(TwDevice, 1);
  *device = (TwDevice){
      .backend = backend,
      .id = is_numbered ? g_strdup_printf("%s:%u", backend->name, devices->len)
                        : g_strdup(backend->name),
      .name = g_strstrip(g_utf8_make_valid(name, -1)),
      .kind = kind,
      .state = state,
  };
  g_ptr_array_add(devices, device);
  return device;
}

const GPtrArray *tw_backend_get_devices(const TwBackend *backend, GError **error) {
  Probe *probe = probe_of(backend);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&probe->mutex);
  if (!probe->devices) {
    probe->is_started = TRUE;
    probe->devices = g_ptr_array_new();
    if (backend->probe)
      backend->probe(backend, probe->devices, &probe->error);
    else
      g_set_error(&probe->error, TW_ERROR, TW_ERROR_UNAVAILABLE,
                  _("This copy of Twiddle was built without %s. Build it again with that enabled."),
                  tw_backend_get_label(backend));
  }
  if (!probe->error)
    return probe->devices;
  g_propagate_error(error, g_error_copy(probe->error));
  return NULL;
}

gboolean tw_backend_is_started(const TwBackend *backend) {
  gboolean is_started = probe_of(backend)->is_started;
  return is_started;
}

const TwBackend *tw_device_parse_id(const char *id, gboolean allow_peers, guint *index,
                                    GError **error) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (const TwBackend *const *backend = backends; *backend; backend++)
    g_ptr_array_add(known, (gpointer)*backend);
  for (const TwBackend *const *peer = tw_peers(); allow_peers && *peer; peer++)
    g_ptr_array_add(known, (gpointer)*peer);
  g_autofree TwName *names = g_new0(TwName, known->len + 1);
  for (guint i = 0; i < known->len; i++)
    names[i].name = tw_backend_get_name(known->pdata[i]);

  const char *colon = strchrnul(id, ':');
  g_autofree char *name = g_strndup(id, colon - id);
  int found = tw_names_parse(names, name, _("Backend"), error);
  gint64 number = 0;
  if (found < 0 || (*colon && !tw_number_parse_integer(colon + 1, _("Device number"), 0,
                                                       MAX_DEVICE_INDEX, &number, error)))
    return NULL;
  if (index)
    *index = number;
  return known->pdata[found];
}

TwDevice *tw_device_find(const char *id, GError **error) {
  guint index = 0;
  const TwBackend *backend = tw_device_parse_id(id, TRUE, &index, error);
  const GPtrArray *devices = backend ? tw_backend_get_devices(backend, error) : NULL;
  if (!devices)
    return NULL;
  if (index < devices->len)
    return devices->pdata[index];
  g_set_error(error, TW_ERROR, TW_ERROR_UNAVAILABLE,
              _("There is no device “%s”. “twiddle-cli devices” lists those of this machine."), id);
  return NULL;
}

gboolean tw_device_open(TwDevice *device, GError **error) {
  Probe *probe = probe_of(device->backend);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&probe->mutex);
  if (!device->backend->open || g_slist_find(probe->opened, device))
    return TRUE;
  if (!device->backend->open(device, error))
    return FALSE;
  probe->opened = g_slist_prepend(probe->opened, device);
  return TRUE;
}

gboolean tw_device_fill_window(TwDevice *device, const TwWindow *window, size_t length,
                               float *coefficients, GError **error) {
  g_return_val_if_fail(!device->backend->is_peer && length > 0, FALSE);
  return tw_device_open(device, error) &&
         device->backend->fill_window(device, window, length, coefficients, error);
}
