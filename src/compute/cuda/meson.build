# NVIDIA's libraries are found at run time, so building needs no toolkit.
have_cuda = get_option('cuda').allowed()
if have_cuda
  compute_sources += files('tw-cuda-api.c', 'tw-cuda.c', 'tw-nvrtc.c')
else
  compute_sources += files('tw-cuda-absent.c')
endif
