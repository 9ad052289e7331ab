#pragma once

#include "analysis/tw-response.h"

/* The response in time: N samples, after as much silence as a positive delay calls for. */
float *tw_impulse_response_compute(const TwResponse *response, size_t *count,
                                   GCancellable *cancellable, GError **error);
