plot_sources = files(
  'tw-axis.c',
  'tw-chart.c',
  'tw-picture.c',
  'tw-text.c',
  'tw-theme.c',
)

subdir('bench')
subdir('learn')

plot_deps = [analysis_dep, get_variable('learn_dep', []), pangocairo_dep]
plot_lib = static_library('tw-plot', plot_sources, dependencies: plot_deps)
plot_dep = declare_dependency(link_with: plot_lib, dependencies: plot_deps)
