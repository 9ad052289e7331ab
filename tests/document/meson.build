foreach name : ['settings', 'microphone', 'job', 'analyser']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_signal_dep),
    suite: name == 'analyser' ? ['document', 'threads'] : 'document', kwargs: test_defaults,
  )
endforeach

test('store', executable('test-store', 'test-store.c', dependencies: test_signal_dep),
  depends: compiled_schemas, suite: 'document', kwargs: test_defaults,
)
