learn_sources += files(
  'tw-leakage-figure.c',
  'tw-leakage-lesson.c',
  'tw-leakage-model.c',
)
