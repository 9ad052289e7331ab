ui_sources += files(
  'tw-bench-job.c',
  'tw-choice.c',
  'tw-compare-controls.c',
  'tw-compare-page.c',
  'tw-compare-plot.c',
  'tw-device-list.c',
  'tw-timing-bars.c',
)
ui_sources += gnome.compile_resources('tw-compare-resources', 'tw-compare.gresource.xml',
  c_name: 'tw_compare',
)

# Made by `twiddle-cli bench` on an H100 (see docs/compare.md). The page offers it if it is there.
if import('fs').exists('h100.json')
  ui_sources += gnome.compile_resources('tw-recording-resources', 'tw-recording.gresource.xml',
    c_name: 'tw_recording',
  )
endif
