learn_sources = files(
  'tw-components.c',
  'tw-course.c',
  'tw-deck.c',
  'tw-example.c',
  'tw-exercise.c',
  'tw-figure-layout.c',
  'tw-glossary.c',
  'tw-lesson-math.c',
  'tw-lesson-signal.c',
  'tw-lesson-sound.c',
  'tw-lesson.c',
  'tw-pen-chart.c',
  'tw-pen-text.c',
  'tw-pen.c',
  'tw-scene-picture.c',
  'tw-scene-result.c',
  'tw-signal-choice.c',
  'tw-sketch.c',
)

subdir('lessons')

learn_deps = [plot_dep, report_dep]
learn_lib = static_library('tw-learn', learn_sources, dependencies: learn_deps)
learn_dep = declare_dependency(link_with: learn_lib, dependencies: learn_deps)
