install_data(app_id + '.gschema.xml', install_dir: schema_dir)
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
data_targets = [compiled_schemas]

kernel_dir = get_option('datadir') / 'twiddle/kernels'
install_subdir('kernels', install_dir: kernel_dir, strip_directory: true)
install_man('twiddle-cli.1')
completion_dir = get_option('datadir') / 'bash-completion/completions'
install_data('twiddle.bash', rename: 'twiddle-cli', install_dir: completion_dir)

if have_gui
  desktop_file = i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )
  metainfo_file = i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'metainfo',
  )
  data_targets += [desktop_file, metainfo_file]

  install_subdir('icons', install_dir: get_option('datadir'))
  install_man('twiddle.1')
  install_symlink('twiddle', pointing_to: 'twiddle-cli', install_dir: completion_dir)
  gnome.post_install(
    glib_compile_schemas: true,
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
  )
endif
