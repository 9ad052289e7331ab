compute_sources += files('tw-fftw.c', 'tw-fftw-library.c')
compute_sources += files('tw-cufft.c')
compute_sources += files('tw-copy.c')
