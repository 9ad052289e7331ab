learn_sources += files(
  'tw-aliasing-figure.c',
  'tw-aliasing-model.c',
  'tw-resolution-figure.c',
  'tw-resolution-model.c',
  'tw-sampling-lesson.c',
)
