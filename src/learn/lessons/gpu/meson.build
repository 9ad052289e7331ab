learn_sources += files(
  'tw-gpu-figure.c',
  'tw-gpu-lesson.c',
  'tw-gpu-model.c',
)
