compute_sources = files(
  'tw-algorithm.c',
  'tw-auto.c',
  'tw-device.c',
  'tw-engine-resident.c',
  'tw-engine.c',
  'tw-forecast.c',
  'tw-plan-cache.c',
  'tw-plan.c',
  'tw-resident.c',
  'tw-window.c',
)
compute_deps = [base_dep, gmodule_dep]
compute_libs = []

subdir('cpu')
subdir('gpu')
subdir('cuda')
subdir('opencl')
subdir('peers')

compute_lib = static_library('tw-compute', compute_sources,
  dependencies: compute_deps,
  link_with: compute_libs,
)
compute_dep = declare_dependency(link_with: compute_lib, dependencies: base_dep)
