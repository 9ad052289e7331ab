#pragma once

#include "compute/tw-engine.h"

/* How long work takes: from its operations and bytes, corrected by what this run of the program has
 * seen each device do. A job's `backend` is not used. */

/* Seconds with transfers and without start-up. `device` must be open, or NULL for a typical GPU. */
double tw_forecast_seconds(const TwDevice *device, const TwEngineJob *job);

void tw_forecast_learn(const TwDevice *device, const TwEngineJob *job, double seconds);
