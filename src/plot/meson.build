plot_sources = files(
  'tw-axis.c',
  'tw-bands-plot.c',
  'tw-caption.c',
  'tw-chart.c',
  'tw-colormap.c',
  'tw-figure.c',
  'tw-harmonic-ruler.c',
  'tw-heatmap.c',
  'tw-legend.c',
  'tw-level-fit.c',
  'tw-lobes-plot.c',
  'tw-picture.c',
  'tw-skyline.c',
  'tw-response-plot.c',
  'tw-spectrogram-figure.c',
  'tw-spectrum-labels.c',
  'tw-spectrum-plot.c',
  'tw-svg-text.c',
  'tw-text.c',
  'tw-theme.c',
  'tw-timeline-plot.c',
  'tw-trace.c',
  'tw-waveform-plot.c',
)

plot_deps = [analysis_dep, pangocairo_dep, png_dep]
plot_lib = static_library('tw-plot', plot_sources, dependencies: plot_deps)
plot_dep = declare_dependency(link_with: plot_lib, dependencies: plot_deps)
