learn_sources += files(
  'tw-circle-scene.c',
  'tw-circles-lesson.c',
  'tw-samples-scene.c',
)
