test('lesson-models', executable('test-models', 'test-models.c', dependencies: learn_dep),
  suite: 'learn', kwargs: test_defaults)

if have_gui
  benchmark('lesson-scenes', executable('bench-scenes', 'bench-scenes.c', dependencies: lessons_dep))
endif
