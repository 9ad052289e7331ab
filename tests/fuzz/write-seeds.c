/* Usage: write-seeds FOLDER. Writes a short file in every format, for fuzz-audio to start from. */
#include "audio/audio-fixture.h"

#define FRAMES 300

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
  return 0;
}
