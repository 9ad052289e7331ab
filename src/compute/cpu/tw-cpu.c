#include "compute/tw-backend.h"

const TwBackend tw_cpu_backend = {.name = "cpu", .label = "CPU"};
