test('plots', executable('test-plots', 'test-plots.c', dependencies: [plot_dep, test_signal_dep]),
  suite: 'plot', kwargs: test_defaults,
)

test('figures', executable('test-figures', 'test-figures.c', dependencies: [plot_dep, test_signal_dep]),
  suite: 'plot', kwargs: test_defaults,
)
