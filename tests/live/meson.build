server_dep = declare_dependency(
  link_with: static_library('tw-sound-server', 'tw-sound-server.c', dependencies: [base_dep, pulse_dep]),
)

test('take', executable('test-take', 'test-take.c', dependencies: [live_dep, test_signal_dep]),
  suite: ['live', 'threads'], kwargs: test_defaults,
)
test('rolling', executable('test-rolling', 'test-rolling.c', dependencies: test_signal_dep),
  suite: ['live', 'threads'], kwargs: test_defaults,
)
test('listener',
  executable('test-listener', 'test-listener.c', dependencies: [live_dep, server_dep, test_signal_dep]),
  suite: 'live', kwargs: test_defaults,
)
test('live-window', find_program('../ui/with-display'),
  args: executable('test-live-window', 'test-window.c', no_leak_check,
    dependencies: [driver_dep, server_dep],
  ),
  depends: compiled_schemas, suite: 'live', kwargs: test_defaults,
)
executable('bench-live', 'bench-live.c', dependencies: [driver_dep, server_dep])
