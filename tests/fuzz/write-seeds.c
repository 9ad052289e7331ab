/* Usage: write-seeds FOLDER. Writes a short file in every format, for fuzz-audio to start from. */
#include "audio/audio-fixture.h"

#define FRAMES 300

static void write_with_ffmpeg(const char *folder) {
  static const char command[] =
      "ffmpeg -nostdin -y -v error -f lavfi -i sine=r=8000:d=0.6 -frame_size 256 "
      "-metadata_header_padding 0 -t 0.2 a.flac "
      "-b:a 8k a.m4a -b:a 8k a.aac -b:a 8k a.webm -b:a 32k -t 0.2 a.ac3 -t 0.1 a.wv -b:a 8k a.spx "
      "-b:a 8k -page_duration 100000 a.opus -map 0 -map 0 -c:a aac -b:a 8k a.mka "
      "-t 0.01 -ac 6 a.aiff -t 0.01 -ac 6 a.caf -t 0.01 -ac 3 -c:a pcm_f32le a.w64";
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  int status = -1;
  g_assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                             &status, NULL));
  g_assert_cmpint(status, ==, 0);
}

static void write_with_own_chunks(const char *folder) {
  static const char bytes[] = "RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\0\1\0\0\0\2\0\0\2\0\20\0"
                              "data\2\0\0\0\1\1guan\6\0\0\0TE: 10"
                              "twgp\50\0\0\0\1\0\0\0\0\0\0\0" /* version 1, and one gap */
                              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                              "\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0";
  g_autofree char *path = g_build_filename(folder, "own-chunks", NULL);
  g_assert_true(g_file_set_contents(path, bytes, sizeof bytes - 1, NULL));
}

int main(int argc, char **argv) {
  g_return_val_if_fail(argc == 2, 2);
  g_autofree float *samples = make_samples(FRAMES, 2);
  SF_FORMAT_INFO container, encoding;
  for (int i = 0; (container = listed_format(SFC_GET_FORMAT_MAJOR, i)).format; i++)
    for (int k = 0; (encoding = listed_format(SFC_GET_FORMAT_SUBTYPE, k)).format; k++) {
      SF_INFO info = {0, RATE, 1 + k % 2, container.format | encoding.format, 0, 0};
      g_autofree char *path = g_strdup_printf("%s/%x", argv[1], info.format);
      if (container.format != SF_FORMAT_SD2 && sf_format_check(&info))
        write_samples(path, info, samples, FRAMES);
    }
  write_with_own_chunks(argv[1]);
  write_with_ffmpeg(argv[1]);
  return 0;
}
