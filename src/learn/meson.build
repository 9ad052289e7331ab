learn_lib = static_library('tw-learn',
  'tw-aliasing.c',
  'tw-butterflies.c',
  'tw-example.c',
  'tw-gpu-run.c',
  'tw-leakage.c',
  'tw-lesson-math.c',
  'tw-lesson-signal.c',
  'tw-probe.c',
  'tw-resolution.c',
  'tw-synthesis.c',
  dependencies: analysis_dep,
)
learn_dep = declare_dependency(link_with: learn_lib, dependencies: analysis_dep)
