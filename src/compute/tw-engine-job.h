#pragma once

#include "compute/tw-plan.h"

#define TW_BACKEND_AUTO "auto"

/* All the work that one engine is to do, over any number of calls. */
typedef struct {
  const char *backend; /* "auto" or a device id */
  TwPlanSpec spec;
  guint64 n_frames; /* or transforms, in the whole job */
  size_t hop;       /* real frames only */
  unsigned threads;
  gboolean is_resident; /* its samples are on the device already */
} TwEngineJob;
