#pragma once

#include "audio/tw-source.h"

struct TwSource {
  TwSourceInfo info;
  float *samples; /* NULL for a file */
};
