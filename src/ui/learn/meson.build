ui_sources += files(
  'tw-control-row.c',
  'tw-course-bar.c',
  'tw-drawing-pad.c',
  'tw-exercise-card.c',
  'tw-idea-card.c',
  'tw-learn-page.c',
  'tw-progress.c',
  'tw-scene-export.c',
  'tw-scene-sound.c',
  'tw-scene-view.c',
  'tw-signal-panel.c',
  'tw-slide-show.c',
)
