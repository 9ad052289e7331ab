learn_sources += files(
  'tw-hann-scene.c',
  'tw-leakage-figure.c',
  'tw-leakage-lesson.c',
  'tw-leakage-model.c',
)
