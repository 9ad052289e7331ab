# validate.sh reports a skip where its validator is not installed.
validate = find_program('validate.sh')
data_dir = meson.project_source_root() / 'data'

test('schema', validate, args: ['schema', data_dir], suite: 'data')
if have_gui
  test('desktop-file', validate, args: ['desktop', desktop_file], suite: 'data')
  test('metainfo', validate, args: ['metainfo', metainfo_file], suite: 'data')
endif
