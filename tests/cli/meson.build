cli_fixture_dep = declare_dependency(
  link_with: static_library('cli-fixture', 'cli-fixture.c', dependencies: test_signal_dep),
  dependencies: test_signal_dep,
)

foreach name : ['commands', 'devices', 'lesson', 'measuring']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: cli_fixture_dep),
    args: twiddle_cli, suite: 'cli', kwargs: test_defaults,
  )
endforeach

test('pictures',
  executable('test-pictures', 'test-pictures.c', dependencies: [cli_fixture_dep, plot_dep]),
  args: twiddle_cli, suite: 'cli', kwargs: test_defaults,
)
