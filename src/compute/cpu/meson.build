compute_sources += files(
  'tw-bluestein.c',
  'tw-cpu.c',
  'tw-dft.c',
  'tw-isa.c',
  'tw-periodogram.c',
  'tw-radix2.c',
  'tw-radix4.c',
  'tw-roots.c',
  'tw-runner.c',
  'tw-slices.c',
  'tw-textbook.c',
)
