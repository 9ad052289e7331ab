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
  dependencies: test_compute_dep,
)
test('conformance', test_conformance, suite: 'compute', kwargs: test_defaults)

test_cpu = executable('test-cpu', 'test-cpu.c', dependencies: test_compute_dep)
test('cpu', test_cpu, suite: ['compute', 'threads'], kwargs: test_defaults)
