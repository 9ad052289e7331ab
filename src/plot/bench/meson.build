plot_sources += files(
  'tw-bench-bars.c',
  'tw-bench-brief.c',
  'tw-bench-style.c',
  'tw-bench-sweep.c',
  'tw-bench-view.c',
)
