#include "audio/tw-reader.h"

#include "audio/tw-decoder.h"
#include "audio/tw-source-private.h"

#define CACHE_BLOCK_SAMPLES 32768
#define DAMAGE_STEP 256

struct TwReader {
  TwSource *source;
  const TwPart *part;
  TwDecoder *decoder; /* of that part */
};

/* Where a read puts its next frame. */
typedef struct {
  float *const *channels;
  size_t offset;
} Target;

TwReader *tw_reader_new(TwSource *source, GError **error) {
  if (source->file && !tw_file_check(source->file, error))
    return NULL;
  TwReader *reader = g_new0(TwReader, 1);
  reader->source = tw_source_ref(source);
  return reader;
}

void tw_reader_free(TwReader *reader) {
  g_clear_pointer(&reader->decoder, tw_decoder_free);
  tw_source_unref(reader->source);
  g_free(reader);
}

static void write_silence(Target target, int channels, size_t frames) {
  for (int c = 0; c < channels; c++)
    if (target.channels[c])
      memset(target.channels[c] + target.offset, 0, frames * sizeof(float));
}

G_ALWAYS_INLINE static inline void extract_channel(TwPiece piece, int channel, int channels,
                                                   int shift, float *restrict plane) {
  const gint16 *shorts = (const gint16 *)piece.samples + channel;
  const guint32 *ints = (const guint32 *)piece.samples + channel;
  const float *floats = (const float *)piece.samples + channel;
  if (piece.type == TW_SAMPLE_SHORT)
    for (size_t i = 0; i < piece.frames; i++)
      plane[i] = shorts[i * channels] * 0x1p-15f;
  else if (piece.type == TW_SAMPLE_INT)
    for (size_t i = 0; i < piece.frames; i++)
      plane[i] = (gint32)(ints[i * channels] << shift) * 0x1p-31f;
  else
    for (size_t i = 0; i < piece.frames; i++)
      plane[i] = floats[i * channels];
}

/* The compiler vectorises the loops whose stride it knows. */
static void write_piece(Target target, TwPiece piece, const TwPart *part) {
  for (int c = 0; c < part->info.channels; c++) {
    if (!target.channels[c])
      continue;
    float *plane = target.channels[c] + target.offset;
    if (part->info.channels == 1)
      extract_channel(piece, c, 1, part->shift, plane);
    else if (part->info.channels == 2)
      extract_channel(piece, c, 2, part->shift, plane);
    else
      extract_channel(piece, c, part->info.channels, part->shift, plane);
  }
}

static void enter_part_at(TwReader *reader, gint64 frame) {
  const TwPart *first = &g_array_index(reader->source->layout->parts, TwPart, 0);
  const TwPart *part = reader->part && reader->part->first_frame <= frame ? reader->part : first;
  while (frame >= part->first_frame + part->frames)
    part++;
  if (part == reader->part)
    return;
  g_clear_pointer(&reader->decoder, tw_decoder_free);
  reader->part = part;
  reader->decoder = tw_decoder_new(reader->source->file, part);
}

static gboolean decode_frames(TwReader *reader, gint64 frame, gint64 end, Target target,
                              GCancellable *cancellable, GError **error) {
  gint64 suspect_end = frame; /* up to here, go in small steps to lose as little as may be */
  while (frame < end) {
    enter_part_at(reader, frame);
    const TwPart *part = reader->part;
    gint64 within = frame - part->first_frame;
    gint64 wanted = MIN(end - frame, part->frames - within);
    if (frame < suspect_end)
      wanted = MIN(wanted, DAMAGE_STEP - within % DAMAGE_STEP);

    TwPiece piece;
    if (!tw_decoder_read(reader->decoder, within, wanted, &piece, cancellable, error))
      return FALSE;
    if (piece.frames > 0 && (!piece.damaged || part->sequential)) {
      if (piece.type == TW_SAMPLE_FLOAT)
        tw_source_clean(reader->source, frame, piece.frames, piece.samples);
      write_piece(target, piece, part);
    } else if (frame >= suspect_end && !part->sequential) {
      suspect_end = frame + (gint64)piece.frames + DAMAGE_STEP;
      continue;
    } else {
      tw_source_note_damage(reader->source, frame);
      write_silence(target, part->info.channels, piece.frames = wanted);
    }
    frame += (gint64)piece.frames;
    target.offset += piece.frames;
  }
  return TRUE;
}

/* A block holds one channel after another. */
static GBytes *decode_block(TwReader *reader, gint64 start, gint64 frames,
                            GCancellable *cancellable, GError **error) {
  const TwSourceInfo *info = &reader->source->info;
  /* Small, and not from tw_new(): glibc does not reuse a freed aligned block for the next one, so
   * the cache's turnover would grow the heap far past its bound. */
  g_autofree float *samples = g_new(float, frames * info->channels);
  g_autofree float **planes = g_new0(float *, info->channels);
  for (int c = 0; c < info->channels; c++)
    planes[c] = samples + c * frames;
  if (!decode_frames(reader, start, MIN(start + frames, info->frames), (Target){planes, 0},
                     cancellable, error))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&samples), frames * info->channels * sizeof(float));
}

static gboolean read_through_cache(TwReader *reader, TwCache *cache, gint64 frame, gint64 end,
                                   Target target, GCancellable *cancellable, GError **error) {
  int channels = reader->source->info.channels;
  gint64 block_frames = CACHE_BLOCK_SAMPLES / channels;
  while (frame < end) {
    gint64 number = frame / block_frames, within = frame % block_frames;
    g_autoptr(GBytes) block = tw_cache_find(cache, number);
    if (!block) {
      if (!(block = decode_block(reader, frame - within, block_frames, cancellable, error)))
        return FALSE;
      tw_cache_add(cache, number, block);
    }
    const float *samples = g_bytes_get_data(block, NULL);
    gint64 count = MIN(end - frame, block_frames - within);
    for (int c = 0; c < channels; c++)
      if (target.channels[c])
        memcpy(target.channels[c] + target.offset, samples + c * block_frames + within,
               count * sizeof(float));
    frame += count;
    target.offset += count;
  }
  return TRUE;
}

gboolean tw_reader_read(TwReader *reader, gint64 start, size_t count, float *const *channels,
                        GCancellable *cancellable, GError **error) {
  TwSource *source = reader->source;
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  gint64 stop = start + (gint64)count;
  gint64 first = CLAMP(0, start, stop), end = CLAMP(source->info.frames, first, stop);
  Target target = {channels, first - start};
  write_silence((Target){channels, 0}, source->info.channels, target.offset);
  write_silence((Target){channels, end - start}, source->info.channels, stop - end);

  if (!source->file) {
    if (channels[0] && first < end)
      memcpy(channels[0] + target.offset, source->samples + first, (end - first) * sizeof(float));
    return TRUE;
  }
  TwCache *cache = tw_source_get_cache(source);
  gboolean done = cache ? read_through_cache(reader, cache, first, end, target, cancellable, error)
                        : decode_frames(reader, first, end, target, cancellable, error);
  return done && tw_file_check(source->file, error);
}
