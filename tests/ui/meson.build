driver_deps = [ui_dep, test_signal_dep]
driver_dep = declare_dependency(
  link_with: static_library('tw-driver', 'tw-driver.c', dependencies: [toolkit_dep, test_signal_dep]),
  dependencies: driver_deps,
)
no_leak_check = files('no-leak-check.c')
executable('bench-window', 'bench-window.c', dependencies: driver_dep)

window_tests = {
  'figure-dialog': executable('test-figure-dialog', 'test-figure-dialog.c', no_leak_check,
                              dependencies: driver_dep),
  'window': executable('test-window', 'test-window.c', no_leak_check, dependencies: driver_dep),
  'file-choices': executable('test-file-choices', 'test-file-choices.c', dependencies: driver_dep),
  'plot-tools': executable('test-plot-tools', 'test-plot-tools.c', 'tw-sink.c', no_leak_check,
                           dependencies: driver_dep),
  'measuring': executable('test-measuring', 'test-measuring.c', no_leak_check,
                          dependencies: driver_dep),
  'random': executable('test-random', 'test-random.c', no_leak_check, dependencies: driver_dep),
  'messages': executable('test-messages', 'test-messages.c', dependencies: driver_dep),
  'compare-kernel': executable('test-compare-kernel', 'test-compare-kernel.c',
                               dependencies: driver_dep),
  'compare-page': executable('test-compare-page', 'test-compare-page.c',
                             dependencies: [driver_dep, bench_test_dep]),
}
foreach name, program : window_tests
  test(name, find_program('with-display'), args: program, depends: compiled_schemas,
    suite: 'ui', kwargs: test_defaults,
  )
endforeach

test('player',
  executable('test-player', 'test-player.c', 'tw-sink.c', no_leak_check, dependencies: driver_deps),
  suite: 'ui', kwargs: test_defaults,
)
