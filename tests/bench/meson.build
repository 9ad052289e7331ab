bench_test_dep = declare_dependency(
  link_with: static_library('tw-bench-test', 'tw-fake-device.c', dependencies: bench_dep),
  include_directories: include_directories('.'),
  dependencies: bench_dep,
)

foreach name : ['reference', 'runner', 'crossover', 'file', 'plot', 'kernel', 'bound']
  test('bench-' + name,
    executable('test-bench-' + name, 'test-' + name + '.c', dependencies: bench_test_dep),
    suite: name == 'runner' ? ['bench', 'threads'] : 'bench', kwargs: test_defaults,
  )
endforeach

test('bench-command',
  executable('test-bench-command', 'test-command.c', dependencies: [bench_test_dep, sndfile_dep]),
  args: twiddle_cli, suite: 'bench', kwargs: test_defaults,
)

test('bench-ladder',
  executable('test-bench-ladder', 'test-ladder.c',
    c_args: '-DTW_TEST_HAS_CUDA=@0@'.format(have_cuda.to_int()),
    dependencies: bench_dep,
  ),
  args: [twiddle_cli, meson.project_source_root() / 'data/kernels'],
  suite: ['bench', 'gpu'], kwargs: test_defaults,
)
