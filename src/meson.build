src_include = include_directories('.')

# Each folder links only what stands above it, so an include against the flow fails to link.
subdir('base')
subdir('compute')
subdir('audio')
subdir('analysis')
subdir('document')
subdir('report')
subdir('plot')
subdir('learn')
subdir('bench')
subdir('cli')
if have_gui
  subdir('live')
  subdir('ui')
endif

configure_file(output: 'config.h', configuration: config)
