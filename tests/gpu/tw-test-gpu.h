#pragma once

#include "compute/gpu/tw-gpu.h"
#include "compute/tw-test-reference.h"

/* If there is no such device, this skips the test and returns NULL. */
TwDevice *tw_test_find_device(const char *id);

/* A plan that must succeed. */
TwPlan *tw_test_plan(TwDevice *device, TwAlgorithm algorithm, size_t size, TwReduction reduction);

/* Checks a few transforms or frames against the reference. */
void tw_test_check(TwDevice *device, TwAlgorithm algorithm, size_t size, TwReduction reduction);

/* An open device with an H100's limits that runs nothing. Its `compile` is the caller's. */
TwDevice *tw_test_idle_device(GBytes *(*compile)(TwGpu *gpu, const char *source, GError **error));
