/* Header repair and the decoders: any bytes give a readable source or a refusal in valid UTF-8. */
#include "audio/tw-reader.h"
#include "fuzz.h"

#include <math.h>
#include <sys/mman.h>

#define COUNT 64

static void read_at(TwReader *reader, int channels, gint64 start) {
  float samples[COUNT];
  g_autofree float **planes = g_new0(float *, channels);
  planes[channels - 1] = samples;
  g_assert_true(tw_reader_read(reader, start, COUNT, planes, NULL, NULL));
  for (int i = 0; i < COUNT; i++)
    g_assert_true(isfinite(samples[i]));
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
  int fd = memfd_create("input", 0);
  g_assert_cmpint(write(fd, data, size), ==, size);
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
  g_autoptr(GError) error = NULL;
  TwOpenOptions options = {.time_expansion = TW_TIME_EXPANSION_AUTO, .prefers_index = size % 2};
  g_autoptr(TwSource) source = tw_source_open_with(path, &options, NULL, &error);
  close(fd);
  if (!source) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return 0;
  }

  const TwSourceInfo *info = tw_source_get_info(source);
  g_assert_true(info->frames > 0 && info->channels > 0 && info->sample_rate > 0);
  for (int c = 1; c < info->channels; c++)
    g_assert_true(info->speakers[c - 1] <= info->speakers[c] && info->speakers[c] < TW_N_SPEAKERS);
  for (int i = 0; i < info->n_tracks; i++) {
    g_autofree char *description = tw_track_describe(&info->tracks[i]);
    g_assert_true(g_utf8_validate(description, -1, NULL));
  }
  g_autoptr(TwReader) reader = tw_reader_new(source, NULL);
  read_at(reader, info->channels, MIN(info->frames, 1 << 20) - COUNT / 2);
  read_at(reader, info->channels, 0);
  g_strfreev(tw_source_dup_warnings(source));
  return 0;
}
