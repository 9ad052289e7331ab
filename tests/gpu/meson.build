test_gpu_lib = static_library('tw-test-gpu', 'tw-test-gpu.c', dependencies: test_compute_dep)

gpu_tests = ['decomposition', 'engine', 'kernel-cache', 'limits', 'peers', 'sizes']
# The checkers load themselves first, as a sanitizer must, and the kernels are the same in any build.
if get_option('b_sanitize') == 'none'
  gpu_tests += have_cuda ? ['nvrtc', 'races'] : ['races']
endif
foreach name : gpu_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    link_with: test_gpu_lib,
    dependencies: test_compute_dep,
  )
  suites = name in ['limits', 'nvrtc', 'races'] ? ['gpu', 'slow'] : ['gpu']
  test(name, program, suite: suites, kwargs: test_defaults)
endforeach

test('residence',
  executable('test-residence', 'test-residence.c',
    link_with: test_gpu_lib,
    dependencies: test_signal_dep,
  ),
  suite: 'gpu',
  kwargs: test_defaults,
)

test('cuda-api', find_program('check-cuda-api'),
  args: meson.project_source_root(),
  suite: 'gpu',
  kwargs: test_defaults,
)
