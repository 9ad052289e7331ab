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

# With sanitizers, line tables would double the time to compile the unrolled butterflies.
vector_args = get_option('b_sanitize') == 'none' ? [] : ['-g0']

# Always optimised: the butterflies count on the compiler to fold their sines and cosines.
foreach isa, isa_args : vector_isas
  compute_libs += static_library('tw-vector-' + isa, vector_sources,
    c_args: isa_args + vector_args + ['-DTW_ISA=' + isa, '-ffp-contract=fast'],
    override_options: ['optimization=3'],
    dependencies: base_dep,
  )
endforeach
