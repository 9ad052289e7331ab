#include "audio/tw-reader.h"

#include "audio/tw-source-private.h"
#include "base/tw-error.h"

#include <math.h>
#include <sndfile.h>

struct TwReader {
  TwSource *source;
  SNDFILE *handle;
};

TwReader *tw_reader_new(TwSource *source, GError **error) {
  TwReader *reader = g_new0(TwReader, 1);
  reader->source = tw_source_ref(source);
  if (source->info.path)
    reader->handle = sf_open(source->info.path, SFM_READ, &(SF_INFO){0});
  return reader;
}

void tw_reader_free(TwReader *reader) {
  if (reader->handle)
    sf_close(reader->handle);
  tw_source_unref(reader->source);
  g_free(reader);
}

gboolean tw_reader_read(TwReader *reader, gint64 start, size_t count, float *const *channels,
                        GCancellable *cancellable, GError **error) {
  const TwSourceInfo *info = &reader->source->info;
  gint64 first = CLAMP(start, 0, info->frames);
  gint64 frames = CLAMP(start + (gint64)count, 0, info->frames) - first;
  g_autofree float *decoded = g_new0(float, frames * info->channels + 1);
  if (reader->handle) {
    sf_seek(reader->handle, first, SEEK_SET);
    sf_readf_float(reader->handle, decoded, frames);
  } else {
    memcpy(decoded, reader->source->samples + first, frames * sizeof(float));
  }
  for (int c = 0; c < info->channels; c++) {
    if (!channels[c])
      continue;
    memset(channels[c], 0, count * sizeof(float));
    for (gint64 i = 0; i < frames; i++) {
      float sample = decoded[i * info->channels + c];
      channels[c][first - start + i] = isfinite(sample) ? sample : 0;
    }
  }
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
