#pragma once

#include "audio/files/tw-part.h"

typedef enum {
  TW_SAMPLE_SHORT,
  TW_SAMPLE_INT,
  TW_SAMPLE_FLOAT
} TwSampleType;

/* Interleaved frames in the type that is quickest to get, valid until the decoder is next used. */
typedef struct {
  void *data; /* NULL where damage leaves nothing to decode; that many frames are silent */
  TwSampleType type;
  size_t frames;
} TwSamples;

/* A library that turns a part's bytes into samples. To add one, implement this in this folder and
 * add it to the list in tw-decoders.c. All bytes come through `input`, which keeps any failure to
 * read them, and cancellation. */
struct TwDecoderKind {
  /* Describes and measures the part. For a part that it cannot decode it changes nothing, and may
   * give the reason. It may name another kind in the part, to do the reading. */
  gboolean (*probe)(TwInput *input, TwPart *part, GError **error);

  /* A decoder serves one thread. The input and the part outlive it. */
  gpointer (*open)(TwInput *input, const TwPart *part);
  void (*close)(gpointer decoder);

  /* From 1 to `count` frames, the same ones whatever was read before. */
  TwSamples (*read)(gpointer decoder, gint64 frame, gint64 count);
};
