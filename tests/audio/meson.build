audio_fixture = static_library('audio-fixture', 'audio-fixture.c',
  dependencies: [audio_dep, sndfile_dep],
)
foreach name : ['files', 'formats', 'generator', 'headers', 'streams']
  exe = executable('test-' + name, 'test-@0@.c'.format(name),
    link_with: audio_fixture,
    dependencies: [audio_dep, sndfile_dep],
  )
  test(name, exe, suite: name == 'files' ? ['audio', 'threads'] : 'audio', kwargs: test_defaults)
endforeach
