foreach name : ['number', 'output', 'parallel']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: base_dep, include_directories: tests_include),
    suite: name == 'parallel' ? ['base', 'threads'] : 'base', kwargs: test_defaults,
  )
endforeach
