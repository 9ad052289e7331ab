analysis_sources = files(
  'tw-example.c',
  'tw-options.c',
  'tw-response.c',
  'tw-settings.c',
  'tw-traces.c',
)

subdir('bench')

analysis_deps = [audio_dep, compute_dep, json_dep]
analysis_lib = static_library('tw-analysis', analysis_sources, dependencies: analysis_deps)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: analysis_deps)
