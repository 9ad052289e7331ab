learn_sources += files(
  'tw-parseval-scene.c',
  'tw-shift-lesson.c',
  'tw-shift-scene.c',
)
