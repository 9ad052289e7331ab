learn_sources += files(
  'tw-coalescing-scene.c',
  'tw-kernel-lesson.c',
  'tw-traffic-scene.c',
)
