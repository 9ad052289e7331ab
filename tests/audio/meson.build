audio_fixture = static_library('audio-fixture', 'audio-fixture.c', 'ffmpeg-fixture.c',
  dependencies: [audio_dep, sndfile_dep],
)
foreach name : ['ffmpeg', 'files', 'flac', 'formats', 'generator', 'headers', 'meaning', 'property', 'streams']
  exe = executable('test-' + name, 'test-@0@.c'.format(name),
    link_with: audio_fixture,
    include_directories: tests_include,
    dependencies: [audio_dep, sndfile_dep],
  )
  test(name, exe,
    # Run by hand, it takes a new seed each time.
    args: name == 'property' ? ['--seed', 'R02S00000000000000000000000000000001'] : [],
    suite: name == 'files' ? ['audio', 'threads'] : 'audio',
    kwargs: test_defaults,
  )
endforeach
executable('bench-decoding', 'bench-decoding.c', dependencies: audio_dep)
