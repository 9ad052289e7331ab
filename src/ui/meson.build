ui_sources = files(
  'tw-application.c',
  'tw-band-filter.c',
  'tw-clip.c',
  'tw-guide.c',
  'tw-open-menu.c',
  'tw-page.c',
  'tw-player.c',
  'tw-shortcuts.c',
  'tw-main-window.c',
)

subdir('widgets')
subdir('analyse')
subdir('compare')
subdir('learn')
subdir('live')

ui_sources += gnome.compile_resources('tw-resources', 'tw-resources.gresource.xml',
  source_dir: ['.', '../../docs', '../../data/icons/hicolor/scalable/apps'],
  c_name: 'tw',
)

# Newer GTK deprecates what 4.8 has no other way to do.
toolkit_dep = declare_dependency(
  dependencies: [adwaita_dep, gstreamer_dep],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  ],
)
ui_deps = [bench_dep, learn_dep, live_dep, toolkit_dep]
ui_lib = static_library('tw-ui', ui_sources, dependencies: ui_deps)
ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_deps)

twiddle = executable('twiddle', 'main.c', dependencies: ui_dep, install: true)
