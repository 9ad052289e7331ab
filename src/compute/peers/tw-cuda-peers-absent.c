/* In a build without CUDA its peers keep their names, so that asking for one says why it is
 * missing. */

#include "compute/tw-backend.h"

#include <glib/gi18n.h>

const TwBackend tw_cufft_backend = {.name = "cufft", .label = "cuFFT", .is_peer = TRUE};
const TwBackend tw_copy_backend = {.name = "copy", .label = N_("Device copy"), .is_peer = TRUE};
