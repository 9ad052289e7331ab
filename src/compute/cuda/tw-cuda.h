#pragma once

#include "compute/cuda/tw-cuda-api.h"
#include "compute/gpu/tw-gpu-queue.h"

/* For the peers, which run on the first CUDA device. */

/* A TwBackend's probe and open. The peer's device shares its state with ours. */
gboolean tw_cuda_probe_peer(const TwBackend *backend, GPtrArray *devices, GError **error);
gboolean tw_cuda_open_peer(TwDevice *device, GError **error);

int tw_cuda_driver_major(void);

/* Makes the device's context this thread's, and returns the driver's status. */
int tw_cuda_enter(const TwGpu *gpu);

gpointer tw_cuda_stream_of(const TwGpuQueue *queue);

/* Turns the driver's status into an error. */
gboolean tw_cuda_check(const TwGpu *gpu, int status, GError **error);
