#include "base/tw-buffer.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>

static ssize_t append(void *memory, const char *data, size_t size) {
  return g_output_stream_write_all(memory, data, size, NULL, NULL, NULL) ? (ssize_t)size : 0;
}

FILE *tw_buffer_begin_binary(TwBuffer *buffer) {
  buffer->previous_locale = NULL;
  /* Not open_memstream(): when glibc's cannot grow, it drops the text without a sign. */
  buffer->memory = g_memory_output_stream_new(NULL, 0, realloc, free);
  buffer->file = fopencookie(buffer->memory, "w", (cookie_io_functions_t){.write = append});
  return buffer->file;
}

FILE *tw_buffer_begin(TwBuffer *buffer) {
  tw_buffer_begin_binary(buffer);
  buffer->previous_locale = uselocale(newlocale(LC_ALL_MASK, "C", NULL));
  return buffer->file;
}

GBytes *tw_buffer_end(TwBuffer *buffer, GError **error) {
  if (buffer->previous_locale)
    freelocale(uselocale(buffer->previous_locale));
  g_autoptr(GOutputStream) memory = buffer->memory;
  gboolean is_whole = !ferror(buffer->file);
  if (fclose(buffer->file) == 0 && is_whole && g_output_stream_close(memory, NULL, NULL))
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
  g_set_error(error, TW_ERROR, TW_ERROR_MEMORY,
              _("There is not enough memory to hold the output. Ask for a smaller one."));
  return NULL;
}
