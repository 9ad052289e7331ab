#include "audio/files/repair/tw-guano.h"

#define MAX_FACTOR 1000

double tw_guano_read_time_expansion(TwInput *input, const TwChunk *chunk) {
  size_t size = MIN(chunk->size, TW_INPUT_BUFFER_SIZE);
  g_autofree char *text = g_strndup((const char *)tw_input_peek(input, chunk->body, size), size);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) field = g_strsplit(*line, ":", 2);
    if (g_strv_length(field) == 2 && g_str_equal(g_strstrip(field[0]), "TE")) {
      double factor = g_ascii_strtod(field[1], NULL);
      return factor > 1 && factor <= MAX_FACTOR ? factor : 0;
    }
  }
  return 0;
}
