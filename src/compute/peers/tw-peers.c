/* The list of peers. A new one needs its own file, and its name here and in meson.build. */

#include "compute/tw-backend.h"

extern const TwBackend tw_fftw_backend, tw_ipp_backend, tw_mkl_backend, tw_cufft_backend,
    tw_copy_backend;

const TwBackend *const *tw_peers(void) {
  static const TwBackend *const peers[] = {&tw_fftw_backend, &tw_cufft_backend, &tw_copy_backend,
                                           &tw_ipp_backend,  &tw_mkl_backend,   NULL};
  return peers;
}
