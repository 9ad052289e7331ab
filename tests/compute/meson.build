# The reference and the guarded buffers, for any test of the compute layer.
test_compute_lib = static_library('tw-test-compute',
  'tw-test-data.c',
  'tw-test-reference.c',
  include_directories: tests_include,
  dependencies: compute_dep,
)
test_compute_dep = declare_dependency(
  link_with: test_compute_lib,
  include_directories: tests_include,
  dependencies: compute_dep,
)

opencl_leaks_dep = dependency('', required: false)
if opencl_dep.found()
  wrapped = ['CreateBuffer', 'CreateSubBuffer', 'CreateCommandQueue', 'CreateProgramWithSource',
             'CreateProgramWithBinary', 'EnqueueWriteBuffer', 'EnqueueNDRangeKernel',
             'ReleaseMemObject', 'ReleaseCommandQueue', 'ReleaseProgram', 'ReleaseEvent']
  opencl_leaks_dep = declare_dependency(
    sources: 'tw-opencl-leaks.c',
    compile_args: '-DCOUNTS_OPENCL_OBJECTS',
    link_args: '-Wl,--wrap=cl' + ',--wrap=cl'.join(wrapped),
    dependencies: opencl_dep,
  )
endif

test_conformance = executable('test-conformance',
  'test-conformance.c',
  'tw-check-classroom.c',
  'tw-check-power.c',
  'tw-check-resident.c',
  'tw-check-run.c',
  'tw-check-transform.c',
  'tw-check-window.c',
  'tw-conformance.c',
  c_args: '-DEVERY_SIZE_UP_TO=@0@'.format(get_option('b_sanitize') == 'none' ? 1024 : 300),
  dependencies: [test_compute_dep, opencl_leaks_dep],
)
test('conformance', test_conformance, suite: 'compute', kwargs: test_defaults)

test_cpu = executable('test-cpu', 'test-cpu.c', dependencies: test_compute_dep)
test('cpu', test_cpu, suite: ['compute', 'threads'], kwargs: test_defaults)
