analysis_sources = files(
  'tw-distortion.c',
  'tw-example.c',
  'tw-json.c',
  'tw-levels.c',
  'tw-note.c',
  'tw-options.c',
  'tw-origin.c',
  'tw-peaks.c',
  'tw-report.c',
  'tw-response.c',
  'tw-scan.c',
  'tw-settings.c',
  'tw-spectrogram.c',
  'tw-spectrum.c',
  'tw-traces.c',
  'tw-waveform.c',
)

subdir('bench')

analysis_deps = [audio_dep, compute_dep, json_dep]
analysis_lib = static_library('tw-analysis', analysis_sources, dependencies: analysis_deps)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: analysis_deps)
