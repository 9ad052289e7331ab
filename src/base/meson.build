base_lib = static_library('tw-base',
  'tw-activity.c',
  'tw-background.c',
  'tw-buffer.c',
  'tw-error.c',
  'tw-locale.c',
  'tw-memory.c',
  'tw-names.c',
  'tw-number.c',
  'tw-output.c',
  'tw-parallel.c',
  include_directories: src_include,
  dependencies: [gio_dep, m_dep],
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: [gio_dep, m_dep],
)
