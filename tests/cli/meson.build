test('commands', executable('test-commands', 'test-commands.c', dependencies: test_signal_dep),
  args: twiddle_cli, suite: 'cli', kwargs: test_defaults,
)
