bench_test_dep = declare_dependency(
  link_with: static_library('tw-bench-test', 'tw-fake-device.c', dependencies: analysis_dep),
  dependencies: plot_dep,
)

foreach name : ['reference', 'runner', 'crossover', 'file', 'plot']
  test('bench-' + name,
    executable('test-bench-' + name, 'test-' + name + '.c', dependencies: bench_test_dep),
    suite: name == 'runner' ? ['bench', 'threads'] : 'bench', kwargs: test_defaults,
  )
endforeach

test('bench-command',
  executable('test-bench-command', 'test-command.c', dependencies: bench_test_dep),
  args: twiddle_cli, suite: 'bench', kwargs: test_defaults,
)

xvfb_run = find_program('xvfb-run', required: false)
if have_gui and xvfb_run.found()
  test('compare-page', xvfb_run,
    args: [
      '--auto-servernum', 'env', 'GDK_BACKEND=x11', 'GSK_RENDERER=cairo', 'GTK_A11Y=none',
      executable('test-compare-page', 'test-page.c', dependencies: [bench_test_dep, ui_dep]),
    ],
    suite: 'bench', kwargs: test_defaults,
  )
endif
