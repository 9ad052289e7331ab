ui_sources += files(
  'tw-input-menu.c',
  'tw-live-bar.c',
  'tw-signal-button.c',
  'tw-take-keeper.c',
)
