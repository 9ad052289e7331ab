ui_sources += files(
  'tw-bench-history.c',
  'tw-choice.c',
  'tw-compare-controls.c',
  'tw-compare-page.c',
  'tw-compare-plot.c',
  'tw-device-list.c',
  'tw-invitation.c',
  'tw-kernel-panel.c',
  'tw-method-list.c',
  'tw-questions.c',
  'tw-recording-bar.c',
  'tw-source-dialog.c',
  'tw-timing-bars.c',
)
ui_sources += gnome.compile_resources('tw-compare-resources', 'tw-compare.gresource.xml',
  c_name: 'tw_compare',
)
ui_sources += gnome.compile_resources('tw-ladder-resources', 'tw-ladder.gresource.xml',
  source_dir: '../../../data/kernels',
  c_name: 'tw_ladder',
)

# Made by build-aux/record-gpu on an H100.
ui_sources += gnome.compile_resources('tw-recording-resources', 'tw-recording.gresource.xml',
  c_name: 'tw_recording',
)
