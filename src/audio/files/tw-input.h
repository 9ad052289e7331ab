#pragma once

#include "audio/files/tw-file.h"

#define TW_INPUT_BUFFER_SIZE 65536

/* One thread's buffered reading of a file. Bytes past the end read as zero, and so does everything
 * after a failure, which `error` keeps: parsers need no check of their own. */
typedef struct {
  const TwFile *file;
  GCancellable *cancellable;
  GError *error;
  gint64 start, end; /* of what `bytes` holds */
  guint8 bytes[TW_INPUT_BUFFER_SIZE];
} TwInput;

/* Hands over any failure or cancellation so far, after which the input can be used again. */
gboolean tw_input_check(TwInput *input, GError **error);

void tw_input_read(TwInput *input, gint64 offset, size_t count, void *bytes);

/* At most TW_INPUT_BUFFER_SIZE bytes, valid until the input is next used. */
const guint8 *tw_input_peek(TwInput *input, gint64 offset, size_t count);

gboolean tw_input_has(TwInput *input, gint64 offset, const char *text);
guint64 tw_input_number(TwInput *input, gint64 offset, int size, gboolean big_endian);

/* Where `text` first begins in [from, to), or else `to`. */
gint64 tw_input_find(TwInput *input, gint64 from, gint64 to, const char *text);
