#include "compute/tw-backend.h"

const TwBackend tw_cuda_backend = {.name = "cuda", .label = "CUDA"};
