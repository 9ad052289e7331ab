# The part with no widgets is a library of its own, so that its tests need no display.
analyser_sources = files('tw-analyser.c', 'tw-analysis-jobs.c', 'tw-findings.c')

ui_sources += files(
  'tw-analyse-export.c',
  'tw-analyse-page.c',
  'tw-option-binding.c',
  'tw-peak-table.c',
  'tw-plot-view.c',
  'tw-sidebar.c',
  'tw-spectrum-view.c',
  'tw-status-bar.c',
  'tw-timeline-view.c',
  'tw-transport.c',
  'tw-value-entry.c',
  'tw-welcome.c',
  'tw-window-controls.c',
)
