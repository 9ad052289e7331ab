compute_sources += files('tw-cuda.c')
