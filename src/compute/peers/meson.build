compute_sources += files('tw-fftw.c', 'tw-fftw-library.c', 'tw-peers.c')
if have_cuda
  compute_sources += files('tw-copy.c', 'tw-cufft.c')
else
  compute_sources += files('tw-cuda-peers-absent.c')
endif
