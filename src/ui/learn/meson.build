# The lessons themselves use no GTK, so their tests and benchmark need no display.
lessons_lib = static_library('tw-lessons',
  'tw-bin-lesson.c',
  'tw-fft-lesson.c',
  'tw-gpu-lesson.c',
  'tw-graph-controls.c',
  'tw-leakage-lesson.c',
  'tw-lesson.c',
  'tw-sampling-lesson.c',
  'tw-signal-choice.c',
  'tw-synthesis-lesson.c',
  'tw-take.c',
  dependencies: learn_dep,
)
lessons_dep = declare_dependency(link_with: lessons_lib, dependencies: learn_dep)

ui_sources += files(
  'tw-control-row.c',
  'tw-drawing-pad.c',
  'tw-learn-page.c',
  'tw-scene-export.c',
  'tw-scene-view.c',
)
