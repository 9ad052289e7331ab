compute_sources += files('tw-fftw.c', 'tw-fftw-library.c')
if have_cuda
  compute_sources += files('tw-copy.c', 'tw-cufft.c')
endif
