test('lesson-models', executable('test-models', 'test-models.c', dependencies: learn_dep),
  suite: 'learn', kwargs: test_defaults)

if not have_gui
  subdir_done()
endif

test('lesson-scenes',
  executable('test-scenes', 'test-scenes.c', dependencies: [lessons_dep, sndfile_dep]),
  suite: 'learn', kwargs: test_defaults)
benchmark('lesson-scenes', executable('bench-scenes', 'bench-scenes.c', dependencies: lessons_dep))

test('learn-page', find_program('../ui/with-display'),
  args: executable('test-page', 'test-page.c', dependencies: ui_dep), depends: compiled_schemas,
  suite: 'learn', kwargs: test_defaults)
