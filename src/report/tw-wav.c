/* Not through libsndfile, whose float files lack the format chunk's last field. SoX warns of that.
 */
#include "base/tw-buffer.h"
#include "report/tw-report.h"

#include <math.h>

/* The header and samples are written as they lie. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum {
  FORMAT_FLOAT = 3
};

GBytes *tw_report_wav(const float *samples, size_t count, double sample_rate, GError **error) {
  struct __attribute__((packed)) {
    char riff[4];
    guint32 riff_size;
    char wave[4], format[4];
    guint32 format_size;
    guint16 encoding, channels;
    guint32 rate, bytes_per_second;
    guint16 bytes_per_frame, bits, extension_size;
    char fact[4];
    guint32 fact_size, frames;
    char data[4];
    guint32 data_size;
  } header = {
      .riff = {'R', 'I', 'F', 'F'},
      .riff_size = sizeof header - 8 + count * sizeof *samples,
      .wave = {'W', 'A', 'V', 'E'},
      .format = {'f', 'm', 't', ' '},
      .format_size = 18,
      .encoding = FORMAT_FLOAT,
      .channels = 1,
      .rate = lround(sample_rate),
      .bytes_per_second = lround(sample_rate) * sizeof *samples,
      .bytes_per_frame = sizeof *samples,
      .bits = 32,
      .fact = {'f', 'a', 'c', 't'},
      .fact_size = 4,
      .frames = count,
      .data = {'d', 'a', 't', 'a'},
      .data_size = count * sizeof *samples,
  };
  TwBuffer buffer;
  FILE *out = tw_buffer_begin_binary(&buffer);
  fwrite(&header, sizeof header, 1, out);
  fwrite(samples, sizeof *samples, count, out);
  return tw_buffer_end(&buffer, error);
}
