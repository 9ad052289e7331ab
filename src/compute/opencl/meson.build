opencl_dep = dependency('OpenCL', required: get_option('opencl'))
if opencl_dep.found()
  compute_sources += files('tw-opencl-advice.c', 'tw-opencl.c')
  compute_deps += opencl_dep
else
  compute_sources += files('tw-opencl-absent.c')
endif
