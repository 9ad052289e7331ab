# These link only with clang; `run` in this folder builds and runs them.
fuzzers = [
  executable('write-seeds', 'write-seeds.c',
    include_directories: tests_include,
    link_with: audio_fixture,
    dependencies: [audio_dep, sndfile_dep],
    build_by_default: false,
  ),
]
foreach name : ['audio', 'benchmark', 'values']
  fuzzers += executable('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    link_args: ['-fsanitize=fuzzer', name == 'benchmark' ? '-Wl,--wrap=json_parser_load_from_data' : []],
    dependencies: name == 'audio' ? audio_dep : bench_dep,
    build_by_default: false,
  )
endforeach
alias_target('fuzzers', fuzzers)
