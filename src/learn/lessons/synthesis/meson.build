learn_sources += files(
  'tw-synthesis-figure.c',
  'tw-synthesis-lesson.c',
  'tw-synthesis-model.c',
)
