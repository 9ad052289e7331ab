compute_sources += files(
  'tw-cpu.c',
  'tw-grid-shape.c',
  'tw-isa.c',
  'tw-planner.c',
  'tw-radix2.c',
  'tw-radix4.c',
  'tw-ranges.c',
  'tw-roots.c',
  'tw-runner.c',
  'tw-strip.c',
  'tw-textbook.c',
  'tw-window-table.c',
)

vector_sources = files(
  '../peers/tw-library-loops.c',
  'vector/tw-bluestein.c',
  'vector/tw-complex-grid.c',
  'vector/tw-dft.c',
  'vector/tw-flat-grid.c',
  'vector/tw-grid.c',
  'vector/tw-matrix.c',
  'vector/tw-methods.c',
  'vector/tw-periodogram.c',
  'vector/tw-power-grid.c',
  'vector/tw-small-grid.c',
  'vector/tw-stages.c',
  'vector/tw-tall-grid.c',
  'vector/tw-tall-kernels.c',
)

vector_isas = {'baseline': ['-DTW_LANES=4']}
if host_machine.cpu_family() == 'x86_64'
  vector_isas += {
    'avx2': ['-DTW_LANES=8', '-mavx2', '-mfma'],
    'avx512': ['-DTW_LANES=16', '-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma'],
  }
endif

foreach isa, isa_args : vector_isas
  # Whatever the build's level: the butterflies count on the compiler to fold their sines and cosines.
  level = '3'
  # Unrolled, they take minutes to compile with UBSan's checks. So one build checks them as loops.
  if get_option('b_sanitize') != 'none' and isa == 'baseline'
    isa_args += '-DTW_KEEP_LOOPS'
    level = '1'
  elif get_option('b_sanitize') != 'none'
    isa_args += ['-fno-sanitize=undefined', '-g0']
  endif
  compute_libs += static_library('tw-vector-' + isa, vector_sources,
    c_args: isa_args + ['-DTW_ISA=' + isa, '-ffp-contract=fast'],
    override_options: ['optimization=' + level],
    dependencies: base_dep,
  )
endforeach
