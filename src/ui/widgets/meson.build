ui_sources += files(
  'tw-alert.c',
  'tw-canvas.c',
  'tw-context-menu.c',
  'tw-document-box.c',
  'tw-export.c',
  'tw-figure-dialog.c',
  'tw-file-dialog.c',
  'tw-messages.c',
  'tw-slider.c',
  'tw-table-view.c',
  'tw-tall-canvas.c',
  'tw-value-entry.c',
)
