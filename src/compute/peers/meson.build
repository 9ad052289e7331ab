compute_sources += files('tw-fftw.c')
compute_sources += files('tw-cufft.c')
compute_sources += files('tw-copy.c')
