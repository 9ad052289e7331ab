compute_sources += files('tw-cpu.c')
