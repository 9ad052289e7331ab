report_sources = files(
  'tw-bands-report.c',
  'tw-columns.c',
  'tw-distortion-report.c',
  'tw-json.c',
  'tw-levels-report.c',
  'tw-npy.c',
  'tw-overlay-report.c',
  'tw-peaks-report.c',
  'tw-report-parts.c',
  'tw-response-report.c',
  'tw-spectrum-report.c',
  'tw-table.c',
  'tw-wav.c',
)

report_deps = [document_dep, json_dep]
report_lib = static_library('tw-report', report_sources, dependencies: report_deps)
report_dep = declare_dependency(link_with: report_lib, dependencies: report_deps)
