#include "compute/tw-backend.h"

const TwBackend tw_fftw_backend = {.name = "fftw", .label = "FFTW", .is_peer = TRUE};
