audio_sources = files(
  'repair/tw-chunks.c',
  'repair/tw-extent.c',
  'repair/tw-flac.c',
  'repair/tw-foreign.c',
  'repair/tw-layout.c',
  'repair/tw-mpeg.c',
  'repair/tw-ogg.c',
  'repair/tw-rare.c',
  'repair/tw-slots.c',
  'repair/tw-tags.c',
  'tw-cache.c',
  'tw-decoder.c',
  'tw-file-types.c',
  'tw-file.c',
  'tw-generator.c',
  'tw-reader.c',
  'tw-source.c',
)
audio_lib = static_library('tw-audio', audio_sources,
  dependencies: [base_dep, sndfile_dep, dependency('dl')],
)
audio_dep = declare_dependency(link_with: audio_lib, dependencies: base_dep)
