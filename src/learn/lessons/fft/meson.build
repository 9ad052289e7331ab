learn_sources += files(
  'tw-fft-controls.c',
  'tw-fft-figure.c',
  'tw-fft-grid.c',
  'tw-fft-lesson.c',
  'tw-fft-model.c',
)
