tests_include = include_directories('.')

test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'PULSE_SERVER': 'unix:' + meson.current_build_dir() / 'no-sound-server',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
})
test_defaults = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

subdir('base')
subdir('compute')
subdir('audio')
subdir('analysis')
subdir('gpu')
subdir('document')
subdir('bench')
subdir('plot')
subdir('cli')
subdir('data')
subdir('threads')
subdir('fuzz')
if have_gui
  subdir('ui')
  subdir('live')
endif
subdir('learn') # its page's test uses the driver in ui
subdir('release')
