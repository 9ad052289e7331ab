document_sources = files(
  'live/tw-analyser-live.c',
  'live/tw-pace.c',
  'live/tw-rolling-timeline.c',
  'live/tw-running-spectrum.c',
  'tw-advice.c',
  'tw-analyser-measurements.c',
  'tw-analyser.c',
  'tw-analysis-jobs.c',
  'tw-box-meter.c',
  'tw-command-line.c',
  'tw-document.c',
  'tw-findings.c',
  'tw-job.c',
  'tw-microphone-file.c',
  'tw-open-options.c',
  'tw-opening.c',
  'tw-option-group.c',
  'tw-option-text.c',
  'tw-options.c',
  'tw-shared-pass.c',
  'tw-store.c',
  'tw-units.c',
  'tw-visible-peaks.c',
)

document_deps = [analysis_dep]
document_lib = static_library('tw-document', document_sources, dependencies: document_deps)
document_dep = declare_dependency(link_with: document_lib, dependencies: document_deps)
