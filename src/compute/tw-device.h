#pragma once

#include "compute/tw-window.h"

typedef enum {
  TW_DEVICE_CPU,
  TW_DEVICE_GPU,
} TwDeviceKind;

typedef struct TwBackend TwBackend;

/* Devices live as long as the program. */
typedef struct {
  const TwBackend *backend;
  char *id; /* "cpu", "cuda:0", "opencl:1", "fftw" */
  char *name;
  TwDeviceKind kind;
  gpointer state; /* the backend's own */
} TwDevice;

/* Each list ends in NULL, and includes what was left out of the build. Peers are what benchmarks
 * compare our backends with, such as FFTW, and serve nothing else. Neither call touches a
 * driver. */
const TwBackend *const *tw_backends(void);
const TwBackend *const *tw_peers(void);

const char *tw_backend_get_name(const TwBackend *backend);  /* "opencl" */
const char *tw_backend_get_label(const TwBackend *backend); /* "OpenCL" */
gboolean tw_backend_is_peer(const TwBackend *backend);
gboolean tw_backend_is_rare(const TwBackend *backend);

/* The backend's TwDevices, at least one, or NULL with TW_ERROR_UNAVAILABLE saying why there is
 * none. The first call starts the driver, which can take a second. */
const GPtrArray *tw_backend_get_devices(const TwBackend *backend, GError **error);

/* Whether that first call has been made. */
gboolean tw_backend_is_started(const TwBackend *backend);

/* Splits "cuda" or "opencl:1" without touching a driver; `index` may be NULL. Peers are known only
 * if `allow_peers`. Fails with TW_ERROR_USAGE. */
const TwBackend *tw_device_parse_id(const char *id, gboolean allow_peers, guint *index,
                                    GError **error);

/* The device, or peer, with that id. A backend's name alone means its first device. */
TwDevice *tw_device_find(const char *id, GError **error);

/* Creates the device's context unless that has been done. Planning does it when needed. */
gboolean tw_device_open(TwDevice *device, GError **error);

/* Computes window coefficients on the device itself. */
gboolean tw_device_fill_window(TwDevice *device, const TwWindow *window, size_t length,
                               float *coefficients, GError **error);
