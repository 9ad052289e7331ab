ui_sources += files(
  'tw-control-row.c',
  'tw-drawing-pad.c',
  'tw-learn-page.c',
  'tw-scene-export.c',
  'tw-scene-view.c',
  'tw-signal-panel.c',
)
