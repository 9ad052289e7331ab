#include "tw-sink.h"

#include "audio/audio-fixture.h"

#include <complex.h>
#include <math.h>

void tw_sink_open(int most_buffers) {
  g_autofree char *path = fixture_path("heard.raw");
  g_autofree char *sink =
      g_strdup_printf("audio/x-raw,format=F32%s,channels=2,rate=%d ! identity eos-after=%d ! "
                      "filesink buffer-mode=unbuffered location=\"%s\"",
                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? "LE" : "BE", RATE, most_buffers, path);
  g_setenv("TWIDDLE_AUDIO_SINK", sink, TRUE);
}

GArray *tw_sink_read(void) {
  g_autofree char *path = fixture_path("heard.raw");
  g_autoptr(GString) bytes = load(path);
  GArray *sound = g_array_new(FALSE, FALSE, sizeof(float));
  for (gsize offset = 0; offset < bytes->len; offset += 2 * sizeof(float))
    g_array_append_vals(sound, bytes->str + offset, 1);
  return sound;
}

double tw_sink_measure(const GArray *sound, double frequency, double start, double end) {
  guint first = (guint)(start * RATE), count = (guint)(end * RATE) - first;
  g_assert_cmpuint(first + count, <=, sound->len);
  double complex sum = 0;
  for (guint n = 0; n < count; n++)
    sum += g_array_index(sound, float, first + n) * (1 - cos(2 * G_PI * n / count)) *
           cexp(-2 * G_PI * I * frequency * n / RATE);
  return 20 * log10(2 * cabs(sum) / count);
}
