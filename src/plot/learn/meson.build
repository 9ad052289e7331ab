plot_sources += files(
  'tw-aliasing-figure.c',
  'tw-butterflies-figure.c',
  'tw-gpu-figure.c',
  'tw-graph-grid.c',
  'tw-leakage-figure.c',
  'tw-pen.c',
  'tw-phrase.c',
  'tw-probe-figure.c',
  'tw-resolution-figure.c',
  'tw-synthesis-figure.c',
  'tw-winding.c',
)
