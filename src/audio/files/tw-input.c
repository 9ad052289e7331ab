#include "audio/files/tw-input.h"

gboolean tw_input_check(TwInput *input, GError **error) {
  if (!input->error)
    return !g_cancellable_set_error_if_cancelled(input->cancellable, error);
  g_propagate_error(error, g_steal_pointer(&input->error));
  input->end = input->start;
  return FALSE;
}

void tw_input_read(TwInput *input, gint64 offset, size_t count, void *bytes) {
  size_t present = offset < 0 ? 0 : CLAMP(input->file->size - offset, 0, (gint64)count);
  if (input->error || g_cancellable_set_error_if_cancelled(input->cancellable, &input->error) ||
      !tw_file_read(input->file, offset, present, bytes, &input->error))
    present = 0;
  memset((guint8 *)bytes + present, 0, count - present);
}

const guint8 *tw_input_peek(TwInput *input, gint64 offset, size_t count) {
  if (offset < input->start || offset + (gint64)count > input->end) {
    tw_input_read(input, offset, TW_INPUT_BUFFER_SIZE, input->bytes);
    input->start = offset;
    input->end = offset < 0 ? offset : offset + TW_INPUT_BUFFER_SIZE;
  }
  return input->bytes + (offset - input->start);
}

gboolean tw_input_has(TwInput *input, gint64 offset, const char *text) {
  size_t length = strlen(text);
  return memcmp(tw_input_peek(input, offset, length), text, length) == 0;
}

guint64 tw_input_number(TwInput *input, gint64 offset, int size, gboolean big_endian) {
  const guint8 *bytes = tw_input_peek(input, offset, size);
  guint64 number = 0;
  for (int i = 0; i < size; i++)
    number = number << 8 | bytes[big_endian ? i : size - 1 - i];
  return number;
}

gint64 tw_input_find(TwInput *input, gint64 from, gint64 to, const char *text) {
  size_t length = strlen(text);
  while (from < to && !input->error) {
    const guint8 *bytes = tw_input_peek(input, from, length);
    size_t starts = MIN(input->end - (gint64)length + 1, to) - from;
    for (const guint8 *at = bytes; (at = memchr(at, text[0], bytes + starts - at)); at++)
      if (memcmp(at, text, length) == 0)
        return from + (at - bytes);
    from += (gint64)starts;
  }
  return to;
}
