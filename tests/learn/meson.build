test('lesson-models', executable('test-models', 'test-models.c', dependencies: learn_dep),
  suite: 'learn', kwargs: test_defaults)

if not have_gui
  subdir_done()
endif

test('lesson-scenes',
  executable('test-scenes', 'test-scenes.c', dependencies: [lessons_dep, sndfile_dep]),
  suite: 'learn', kwargs: test_defaults)
benchmark('lesson-scenes', executable('bench-scenes', 'bench-scenes.c', dependencies: lessons_dep))

learn_page_test = executable('test-page', 'test-page.c', dependencies: ui_dep)
xvfb_run = find_program('xvfb-run', required: false)
if xvfb_run.found()
  test('learn-page', xvfb_run,
    args: ['--auto-servernum', 'env', 'GDK_BACKEND=x11', 'GSK_RENDERER=cairo', 'GTK_A11Y=none',
      'GDK_DEBUG=gl-disable', learn_page_test],
    suite: 'learn', kwargs: test_defaults)
endif
