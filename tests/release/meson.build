releases = ['1.0.0', '1.1.0']

test_commands = find_program('test-commands.py')
test_saved_files = executable('test-saved-files', 'test-saved-files.c',
                              dependencies: [bench_dep, learn_dep])
if have_gui
  executable('write-saved-files', 'write-saved-files.c', dependencies: [learn_dep, live_dep])
  test_window = executable('test-window', 'test-window.c', include_directories: '../ui',
                           dependencies: driver_dep)
endif

foreach release : releases
  release_dir = meson.current_source_dir() / release
  test('release-commands-' + release, test_commands, args: [release_dir, twiddle_cli],
    suite: 'release', kwargs: test_defaults,
  )
  test('release-saved-files-' + release, test_saved_files, args: release_dir, suite: 'release',
    kwargs: test_defaults,
  )
  if have_gui
    test('release-window-flags-' + release, test_commands, args: [release_dir, twiddle],
      suite: 'release', kwargs: test_defaults,
    )
    test('release-window-' + release, find_program('../ui/with-display'),
      args: [test_window, release_dir], depends: compiled_schemas, suite: 'release',
      kwargs: test_defaults,
    )
  endif
endforeach
