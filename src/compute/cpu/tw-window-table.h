#pragma once

#include "compute/tw-plan.h"

/* The spec's window, padded with zeros to its size. Free it with g_free(). */
float *tw_window_table_new(const TwPlanSpec *spec, const TwRun *run, GError **error);
