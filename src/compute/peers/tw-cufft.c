#include "compute/tw-backend.h"

const TwBackend tw_cufft_backend = {.name = "cufft", .label = "cuFFT", .is_peer = TRUE};
