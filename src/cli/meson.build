twiddle_cli = executable('twiddle-cli',
  'main.c',
  'tw-cli.c',
  'tw-command-bench.c',
  dependencies: plot_dep,
  install: true,
)
