compute_sources += files('tw-fftw.c', 'tw-ipp.c', 'tw-library-peer.c', 'tw-mkl.c', 'tw-peers.c')
if have_cuda
  compute_sources += files('tw-copy.c', 'tw-cufft.c')
else
  compute_sources += files('tw-cuda-peers-absent.c')
endif
