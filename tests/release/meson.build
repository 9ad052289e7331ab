releases = ['1.0.0']

foreach release : releases
  release_dir = meson.current_source_dir() / release
  test('release-commands-' + release, find_program('test-commands.py'),
    args: [release_dir, twiddle_cli, have_gui ? twiddle : []], suite: 'release', kwargs: test_defaults,
  )
endforeach
