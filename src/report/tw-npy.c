#include "base/tw-buffer.h"
#include "report/tw-report.h"

enum {
  NPY_HEADER_SIZE = 128,
  NPY_PREFIX_SIZE = 10
};

GBytes *tw_report_spectrogram_npy(const TwSpectrogram *spectrogram, GError **error) {
  int n_traces = spectrogram->origin.n_traces, text_size = NPY_HEADER_SIZE - NPY_PREFIX_SIZE;
  g_autofree char *layout =
      g_strdup_printf("{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d, %d), }",
                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', n_traces, spectrogram->n_columns,
                      spectrogram->n_rows);
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  /* The magic, version 1.0, and the text's length in two bytes. */
  fprintf(out, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, text_size, 0, text_size - 1, layout);
  fwrite(spectrogram->db, sizeof(float) * spectrogram->n_rows,
         (size_t)n_traces * spectrogram->n_columns, out);
  return tw_buffer_end(&buffer, error);
}
