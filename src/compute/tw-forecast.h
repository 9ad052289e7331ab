#pragma once

#include "compute/tw-engine-job.h"

/* How long a job takes: its backend's own estimate, corrected by the times that the device has
 * shown since the program started. A job's `backend` is not used. */

/* Seconds, with transfers and without start-up. `device` must be open, and no peer. */
double tw_forecast_seconds(const TwDevice *device, const TwEngineJob *job);

/* Tells the forecast that the job really took `seconds`. */
void tw_forecast_learn(const TwDevice *device, const TwEngineJob *job, double seconds);
