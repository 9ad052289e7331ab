/* Usage: bench-decoding FILE
 * The processor time to open a file, to read it through and to read it here and there. */

#include "audio/tw-reader.h"

#include <locale.h>
#include <time.h>

enum {
  LONG_READ = 100000,
  SHORT_READ = 4096,
  N_SHORT_READS = 300
};

static void report(const char *step, clock_t start) {
  g_print("%s: %.1f ms\n", step, 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
}

static gboolean time_decoding(const char *path, GError **error) {
  clock_t start = clock();
  g_autoptr(TwSource) source = tw_source_open(path, NULL, error);
  g_autoptr(TwReader) reader = source ? tw_reader_new(source, error) : NULL;
  if (!reader)
    return FALSE;
  report("open", start);

  const TwSourceInfo *info = tw_source_get_info(source);
  g_autofree float *samples = g_malloc_n(info->channels, sizeof(float[LONG_READ]));
  g_autofree float **channels = g_new(float *, info->channels);
  for (int channel = 0; channel < info->channels; channel++)
    channels[channel] = samples + (size_t)channel * LONG_READ;

  start = clock();
  for (gint64 frame = 0; frame < info->frames; frame += LONG_READ)
    if (!tw_reader_read(reader, frame, LONG_READ, channels, NULL, error))
      return FALSE;
  report("all", start);

  g_autoptr(GRand) places = g_rand_new_with_seed(1);
  start = clock();
  for (int i = 0; i < N_SHORT_READS; i++) {
    gint64 frame = (gint64)(g_rand_double(places) * (double)info->frames);
    if (!tw_reader_read(reader, frame, SHORT_READ, channels, NULL, error))
      return FALSE;
  }
  report("scattered", start);
  return TRUE;
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  if (argc != 2) {
    g_printerr("Usage: bench-decoding FILE\n");
    return 2;
  }
  g_autoptr(GError) error = NULL;
  if (time_decoding(argv[1], &error))
    return 0;
  g_printerr("%s\n", error->message);
  return 1;
}
