live_sources = files(
  'tw-capture.c',
  'tw-input-format.c',
  'tw-inputs.c',
  'tw-listener.c',
  'tw-loss-meter.c',
  'tw-recorder.c',
  'tw-wav-markers.c',
)

live_deps = [document_dep, gstreamer_dep, pulse_dep, sndfile_dep]
live_lib = static_library('tw-live', live_sources, dependencies: live_deps)
live_dep = declare_dependency(link_with: live_lib, dependencies: live_deps)
