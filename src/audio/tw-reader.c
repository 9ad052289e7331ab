#include "audio/tw-reader.h"

#include "audio/tw-source-kind.h"

struct TwReader {
  TwSource *source;
  gpointer cursor;
};

TwReader *tw_reader_new(TwSource *source, GError **error) {
  gpointer cursor = NULL;
  if (source->kind->new_cursor && !source->kind->new_cursor(source->state, &cursor, error))
    return NULL;
  TwReader *reader = g_new(TwReader, 1);
  *reader = (TwReader){.source = tw_source_ref(source), .cursor = cursor};
  return reader;
}

void tw_reader_free(TwReader *reader) {
  if (reader->cursor)
    reader->source->kind->free_cursor(reader->cursor);
  tw_source_unref(reader->source);
  g_free(reader);
}

gboolean tw_reader_read(TwReader *reader, gint64 start, size_t count, float *const *channels,
                        GCancellable *cancellable, GError **error) {
  TwSource *source = reader->source;
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  gint64 length = source->info.frames;
  gint64 stop = start + (gint64)count;
  gint64 first = CLAMP(0, start, stop), end = CLAMP(length, first, stop);
  TwDestination before = {.channels = channels};
  TwDestination within = {.channels = channels, .offset = first - start};
  TwDestination after = {.channels = channels, .offset = end - start};
  tw_destination_silence(before, source->info.channels, first - start);
  tw_destination_silence(after, source->info.channels, stop - end);
  if (first == end)
    first = end = 0;
  return source->kind->read(source->state, reader->cursor, first, end, within, cancellable, error);
}
