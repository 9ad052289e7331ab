learn_sources += files(
  'tw-convolution-scene.c',
  'tw-filter-lesson.c',
  'tw-low-pass.c',
  'tw-lowpass-scene.c',
)
