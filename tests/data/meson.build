# validate.sh reports a skip where its validator is not installed.
validate = find_program('validate.sh')
match_help = find_program('match-help.sh')
data_dir = meson.project_source_root() / 'data'
documented = {'twiddle-cli': twiddle_cli}

test('schema', validate, args: ['schema', data_dir], suite: 'data')
test('packages', find_program('install-packages.sh'), suite: 'data')
if have_gui
  test('desktop-file', validate, args: ['desktop', desktop_file], suite: 'data')
  test('metainfo', validate, args: ['metainfo', metainfo_file], suite: 'data')
  documented += {'twiddle': twiddle}
endif

foreach name, program : documented
  test(name + '-manual', validate, args: ['manual', data_dir / name + '.1'], suite: 'data')
  test(name + '-help', match_help, args: [program, data_dir], env: test_env, suite: 'data',
    timeout: test_defaults['timeout'],
  )
endforeach
