decoder_sources = files(
  'tw-decoders.c',
  'tw-libflac.c',
  'tw-sndfile-formats.c',
  'tw-sndfile.c',
)
decoder_deps = [sndfile_dep, dependency('flac'), dependency('dl')]
decoder_modules = []

ffmpeg_deps = [
  dependency('libavformat', version: '>= 59.27', required: get_option('ffmpeg')),
  dependency('libavcodec', required: get_option('ffmpeg')),
  dependency('libavutil', required: get_option('ffmpeg')),
]
have_ffmpeg = ffmpeg_deps[0].found() and ffmpeg_deps[1].found() and ffmpeg_deps[2].found()
config.set10('TW_HAVE_FFMPEG', have_ffmpeg)
if have_ffmpeg
  module_dir = get_option('libdir') / 'twiddle'
  decoder_modules += shared_module('tw-ffmpeg',
    'ffmpeg/tw-codec.c',
    'ffmpeg/tw-decoded-copy.c',
    'ffmpeg/tw-demuxer.c',
    'ffmpeg/tw-index.c',
    'ffmpeg/tw-indexed.c',
    'ffmpeg/tw-module.c',
    link_with: audio_part_lib,
    link_args: '-Wl,--exclude-libs,ALL',
    dependencies: [base_dep, gmodule_dep, ffmpeg_deps],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: module_dir,
  )
  config.set_quoted('TW_FFMPEG_MODULE', 'libtw-ffmpeg.so')
  config.set_quoted('TW_MODULE_DIR', get_option('prefix') / module_dir)
  config.set_quoted('TW_MODULE_DIR_FROM_BIN', '..' / module_dir)
  # Programs and tests are built two folders down.
  config.set_quoted('TW_MODULE_DIR_FROM_BUILD', '../../src/audio/files/decoders')
  decoder_sources += files('tw-ffmpeg.c')
  decoder_deps += gmodule_dep
else
  decoder_sources += files('tw-ffmpeg-absent.c')
endif
