# Recordings of known tones, for any test above the audio layer.
test_signal_deps = [report_dep, sndfile_dep, test_compute_dep]
test_signal_dep = declare_dependency(
  link_with: [
    static_library('tw-test-signal', 'tw-test-signal.c', dependencies: test_signal_deps),
    audio_fixture,
  ],
  dependencies: test_signal_deps,
)

foreach name : ['spectrum', 'spectrogram', 'peaks', 'levels', 'bands', 'distortion', 'response']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_signal_dep),
    suite: name == 'spectrogram' ? ['analysis', 'threads'] : 'analysis', kwargs: test_defaults,
  )
endforeach

test('reassignment',
  executable('test-reassignment', 'test-reassignment.c', dependencies: test_signal_dep),
  suite: ['analysis', 'threads'], kwargs: test_defaults,
)
