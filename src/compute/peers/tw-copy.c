#include "compute/tw-backend.h"

const TwBackend tw_copy_backend = {.name = "copy", .label = "Device copy", .is_peer = TRUE};
