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
  'tw-welcome.c',
  'tw-window-controls.c',
)
