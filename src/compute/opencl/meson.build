compute_sources += files('tw-opencl.c')
