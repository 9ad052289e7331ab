#pragma once

#include "audio/tw-file.h"
#include "audio/tw-part.h"

/* libsndfile on one part of a file, for one thread. The file and the part must outlive it. */
typedef struct TwDecoder TwDecoder;

typedef enum {
  TW_SAMPLE_SHORT,
  TW_SAMPLE_INT,
  TW_SAMPLE_FLOAT
} TwSampleType;

/* Interleaved frames in the type that is quickest to get, valid until the decoder is next used. */
typedef struct {
  void *samples;
  TwSampleType type;
  size_t frames;
  gboolean damaged; /* the decoder met a fault on the way */
} TwPiece;

/* Fills in the format, rate, channels and stated length. Fails with libsndfile's own words. */
gboolean tw_decoder_probe(const TwFile *file, TwPart *part, GError **error);

/* The same for what libsndfile knows only by its name or its resource fork. */
gboolean tw_decoder_probe_path(const char *path, SF_INFO *info);

/* Makes a probed part headerless, so that no size field limits it, if its encoding allows. */
gboolean tw_decoder_make_raw(const TwFile *file, TwPart *part);

/* libsndfile's notes on the part's header. */
char *tw_decoder_dup_log(const TwFile *file, const TwPart *part);

/* Such as "WAV (Microsoft), Signed 16 bit PCM". */
char *tw_decoder_describe(int format);

/* Whether the samples are stored as they are, so that reading them costs little. */
gboolean tw_decoder_is_plain(int format);

TwDecoder *tw_decoder_new(const TwFile *file, const TwPart *part);
void tw_decoder_free(TwDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDecoder, tw_decoder_free)

/* Decodes up to `count` frames, the same ones whatever was read before. An empty piece means that
 * nothing decodes at `frame`; an error, that the file cannot be read. */
gboolean tw_decoder_read(TwDecoder *decoder, gint64 frame, size_t count, TwPiece *piece,
                         GCancellable *cancellable, GError **error);
