report_sources = files(
  'tw-json.c',
  'tw-report.c',
)

report_deps = [document_dep, json_dep]
report_lib = static_library('tw-report', report_sources, dependencies: report_deps)
report_dep = declare_dependency(link_with: report_lib, dependencies: report_deps)
