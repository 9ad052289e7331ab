#pragma once

#include "compute/tw-device.h"

/* A device as a benchmark names it: one of this machine, one that this machine lacks, or one read
 * from a saved report. Reference-counted and immutable. */
typedef struct {
  char *id;      /* "cuda:0" */
  char *backend; /* "cuda" */
  char *name;    /* the maker's; empty if the device is missing */
  char *label;   /* short and translated, such as "OpenCL (CPU)" */
  TwDeviceKind kind;
  gboolean is_peer;
  TwDevice *handle; /* NULL if it cannot be run here */
  char *missing;    /* why not, if it was looked for */
} TwBenchDevice;

extern const TwName tw_device_kind_names[];

TwBenchDevice *tw_bench_device_new(const char *id, const char *name, TwDeviceKind kind,
                                   gboolean is_peer);
TwBenchDevice *tw_bench_device_ref(TwBenchDevice *device);
void tw_bench_device_unref(TwBenchDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchDevice, tw_bench_device_unref)

/* FALSE for the plain copy, which only shows how fast memory can be moved. */
gboolean tw_bench_device_transforms(const TwBenchDevice *device);

/* A list holds each device once. Adding starts drivers, which can take a second. */
GPtrArray *tw_bench_devices_new(void);

/* Every device of each backend, or one missing device for a backend that has none. */
void tw_bench_devices_add_all(GPtrArray *devices, const TwBackend *const *backends);

/* Fails only if the id cannot be right on any machine. */
gboolean tw_bench_devices_add(GPtrArray *devices, const char *id, GError **error);
