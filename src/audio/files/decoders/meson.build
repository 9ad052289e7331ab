decoder_sources = files(
  'tw-decoders.c',
  'tw-sndfile-formats.c',
  'tw-sndfile.c',
)
decoder_deps = [sndfile_dep, dependency('dl')]
