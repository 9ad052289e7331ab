learn_sources += files(
  'tw-bin-figure.c',
  'tw-bin-lesson.c',
  'tw-bin-model.c',
  'tw-bin-readout.c',
  'tw-bin-winding.c',
)
