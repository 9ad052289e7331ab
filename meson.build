project('twiddle', 'c',
  version: '1.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

app_id = 'org.twiddle.Twiddle'
schema_dir = get_option('datadir') / 'glib-2.0/schemas'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

# Callbacks take arguments that they do not need, so that one warning is off.
add_project_arguments(
  '-D_GNU_SOURCE', '-DG_LOG_DOMAIN="twiddle"', '-DGETTEXT_PACKAGE="twiddle"',
  '-Wno-unused-parameter', '-Wshadow', '-Wmissing-prototypes', '-Wformat=2', '-Wvla',
  '-fno-math-errno',
  language: 'c',
)

# Clang takes a lock held by g_autoptr for an unused variable. GCC still finds the real ones.
if cc.get_id() == 'clang'
  add_project_arguments('-Wno-unused-variable', language: 'c')
endif

m_dep = cc.find_library('m', required: false)
gio_dep = dependency('gio-2.0', version: '>= 2.74')
gmodule_dep = dependency('gmodule-no-export-2.0')
json_dep = dependency('json-glib-1.0')
sndfile_dep = dependency('sndfile', version: '>= 1.1')
ebur128_dep = dependency('libebur128', version: '>= 1.2')
pangocairo_dep = dependency('pangocairo')
png_dep = dependency('libpng')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', required: get_option('gui'))
gstreamer_dep = dependency('gstreamer-app-1.0', required: get_option('gui'))
pulse_dep = dependency('libpulse', required: get_option('gui'))
gui_lacks = []
foreach name, dep : {'libadwaita': adwaita_dep, 'GStreamer': gstreamer_dep, 'libpulse': pulse_dep}
  gui_lacks += dep.found() ? [] : name
endforeach
have_gui = gui_lacks.length() == 0
if not have_gui and get_option('gui').auto()
  warning('The window is left out, for want of the development files of: @0@. See docs/building.md.'
          .format(', '.join(gui_lacks)))
endif

config = configuration_data()
config.set_quoted('TW_APP_ID', app_id)
config.set_quoted('TW_VERSION', meson.project_version())
config.set_quoted('TW_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('TW_SCHEMA_DIR', get_option('prefix') / schema_dir)

doc_dir = get_option('datadir') / 'doc/twiddle'
install_data('README.md', install_dir: doc_dir)
install_subdir('docs', install_dir: doc_dir)

subdir('data')
subdir('po')
subdir('src')
subdir('tests')

# Everything but the tests.
alias_target('programs', [twiddle_cli, data_targets, catalogues, have_gui ? twiddle : []])
