#pragma once

#include "audio/files/tw-input.h"
#include "audio/tw-speakers.h"

typedef struct TwDecoderKind TwDecoderKind;

/* One well-formed stream for a decoder: a header of our making, then a range of the file's bytes.
 * Most files are one part; joined and chained files are several. */
typedef struct {
  GByteArray *header; /* may be NULL */
  gint64 offset, length;
  gint64 padding; /* bytes by which the stream claims to be longer */

  /* What the framing tells about decoding it. */
  int shift;           /* bits by which 32-bit samples lie too low */
  gint64 preroll;      /* frames that a lossy decoder needs after a seek to give true samples */
  gint64 tail;         /* so many frames at the end are reached by decoding, never by seeking */
  gboolean uncertain;  /* only decoding it all tells its length */
  gboolean sequential; /* every frame is reached by decoding from the start */

  /* The decoder's probe fills these in. It keeps the names, bits and speakers that are set, and
   * takes a length that is set as an upper bound. */
  const TwDecoderKind *decoder;
  gpointer decoder_data;
  const char *container, *encoding; /* for display; never freed */
  double sample_rate;
  int channels;
  TwSpeaker *speakers; /* in the order in which the decoder gives the channels */
  int bits;
  gboolean is_float;
  gboolean is_compressed;   /* decoding costs enough to be worth a cache */
  gboolean may_hide_faults; /* damage or NaNs would show only as it is decoded */
  gint64 frames;

  gint64 first_frame; /* within the whole source */
} TwPart;

/* The number of bytes in the stream: header, range and padding. */
gint64 tw_part_get_size(const TwPart *part);

/* Reads from the stream, in which padding is zeros. Returns fewer than `count` at its end. */
gint64 tw_part_read(const TwPart *part, TwInput *input, gint64 position, gint64 count,
                    guint8 *bytes);

/* Adds bytes of the file to the header. */
void tw_part_add_to_header(TwPart *part, TwInput *input, gint64 offset, gint64 count);

/* Writes a number of `size` bytes into the header. */
void tw_part_patch(TwPart *part, gint64 offset, int size, gboolean big_endian, guint64 number);
