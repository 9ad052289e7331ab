audio_lib = static_library('tw-audio',
  'tw-file-types.c',
  'tw-generator.c',
  'tw-reader.c',
  'tw-source.c',
  dependencies: [base_dep, sndfile_dep],
)
audio_dep = declare_dependency(link_with: audio_lib, dependencies: base_dep)
