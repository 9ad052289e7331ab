subdir('files/decoders')

audio_sources = files(
  'files/repair/tw-bit-depth.c',
  'files/repair/tw-chunk.c',
  'files/repair/tw-chunked.c',
  'files/repair/tw-flac.c',
  'files/repair/tw-layout.c',
  'files/repair/tw-length.c',
  'files/repair/tw-mpeg.c',
  'files/repair/tw-ogg.c',
  'files/repair/tw-other.c',
  'files/repair/tw-parser.c',
  'files/repair/tw-refusal.c',
  'files/repair/tw-tags.c',
  'files/tw-cache.c',
  'files/tw-file-source.c',
  'files/tw-file.c',
  'files/tw-input.c',
  'files/tw-part.c',
  'tw-file-types.c',
  'tw-generator.c',
  'tw-memory-source.c',
  'tw-non-finite.c',
  'tw-reader.c',
  'tw-source.c',
  'tw-speakers.c',
)
audio_lib = static_library('tw-audio', audio_sources, decoder_sources,
  dependencies: [base_dep, decoder_deps],
)
audio_dep = declare_dependency(link_with: audio_lib, dependencies: base_dep)
