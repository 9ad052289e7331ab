#include "compute/tw-backend.h"

const TwBackend tw_opencl_backend = {.name = "opencl", .label = "OpenCL"};
