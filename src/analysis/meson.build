analysis_sources = files(
  'tw-curve.c',
  'tw-distortion.c',
  'tw-lobes.c',
  'tw-note.c',
  'tw-origin.c',
  'tw-peaks.c',
  'tw-power-scan.c',
  'tw-scaling.c',
  'tw-scan.c',
  'tw-settings.c',
  'tw-smoothing.c',
  'tw-spectrogram.c',
  'tw-spectrum.c',
  'tw-traces.c',
  'tw-waveform.c',
)

analysis_deps = [audio_dep, compute_dep]
analysis_lib = static_library('tw-analysis', analysis_sources, dependencies: analysis_deps)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: analysis_deps)
