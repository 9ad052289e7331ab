under_tsan = get_option('b_sanitize') == 'thread'
test_detector = executable('test-detector', 'test-detector.c',
  dependencies: base_dep,
  build_by_default: under_tsan,
)
if under_tsan
  test('detector', test_detector, suite: 'threads', kwargs: test_defaults)
endif

# .ci/run compiles this itself; the target is here so that the linter sees it.
static_library('tsan-glib', 'tsan-glib.c', dependencies: gio_dep, build_by_default: false)
