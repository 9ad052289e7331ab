lesson_test_dep = declare_dependency(
  link_with: static_library('tw-test-lessons', 'scene-driver.c', 'signals.c',
    dependencies: learn_dep),
  dependencies: [learn_dep, sndfile_dep],
)

foreach name : lessons
  test(f'lesson-@name@',
    executable(f'test-@name@', f'test-@name@.c', dependencies: lesson_test_dep),
    suite: 'learn', kwargs: test_defaults)
endforeach

test('lesson-signal',
  executable('test-lesson-signal', 'test-lesson-signal.c', dependencies: lesson_test_dep),
  suite: 'learn', kwargs: test_defaults)
foreach name : ['course', 'deck']
  test(f'lesson-@name@',
    executable(f'test-@name@', f'test-@name@.c', dependencies: lesson_test_dep),
    suite: 'learn', kwargs: test_defaults)
endforeach
test('lesson-scenes',
  executable('test-scenes', 'test-scenes.c', dependencies: lesson_test_dep,
    link_args: '-Wl,--wrap=tw_text_draw'),
  suite: 'learn', kwargs: test_defaults)
benchmark('lesson-scenes', executable('bench-scenes', 'bench-scenes.c', dependencies: learn_dep))

if have_gui
  test('learn-page', find_program('../ui/with-display'),
    args: executable('test-page', 'test-page.c', dependencies: driver_dep),
    depends: compiled_schemas, suite: 'learn', kwargs: test_defaults)
endif
