#pragma once

#include "audio/files/tw-fault.h"
#include "audio/files/tw-input.h"
#include "audio/tw-speakers.h"
#include "audio/tw-track.h"

/* G.711's largest codes, which decode to a little under full scale. */
#define TW_MU_LAW_PEAK (32124 / 32768.0F)
#define TW_A_LAW_PEAK (32256 / 32768.0F)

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
  gboolean is_checked; /* the framing's faults are all known */
  GArray *packets;     /* TwPacket, or NULL */

  int track; /* the one wanted, as in TwOpenOptions; after a probe that lists tracks, the one read
              */
  gboolean prefers_index;
  const TwDecoderKind *unfit_decoder; /* one that would fail or misread, and is not tried */

  /* The decoder's probe fills these in. What the framing has told better, it keeps; a length
   * that is set is an upper bound. */
  const TwDecoderKind *decoder; /* if set beforehand, no other is tried */
  gpointer decoder_data;
  GDestroyNotify free_decoder_data;
  const char *container, *encoding; /* for display; never freed */
  double sample_rate;
  int channels;
  TwSpeaker *speakers; /* in the order in which the decoder gives the channels */
  int bits;
  gboolean is_float;
  float companded_peak;
  gboolean is_compressed;   /* decoding costs enough to be worth a cache */
  gboolean may_hide_faults; /* damage or NaNs would show only as it is decoded */
  gint64 frames;
  gint64 block_frames; /* decoding starts only at multiples of this, unless it is 0 */
  GArray *tracks;      /* TwTrack, or NULL if the format has only one */

  gboolean faults[TW_N_FAULTS];
  gboolean has_silenced_damage;
  gint64 first_damage; /* a frame */

  /* Its place in the whole source. */
  gint64 first_frame;
  int *order; /* the decoder's channel for each channel in WAV's order */
} TwPart;

/* Frees all that a part holds, probed or not. */
void tw_part_clear(TwPart *part);

/* Notes that silence stands in for damage at `frame`. */
void tw_part_note_damage(TwPart *part, gint64 frame);

/* Whether audio of these two channel counts can follow each other in one source. */
static inline gboolean tw_part_channels_can_join(int first, int second) {
  return first == second || MAX(first, second) == 2;
}

/* The number of bytes in the stream: header, range and padding. */
gint64 tw_part_get_size(const TwPart *part);

/* Reads from the stream, in which padding is zeros. Returns fewer than `count` at its end. */
gint64 tw_part_read(const TwPart *part, TwInput *input, gint64 position, gint64 count,
                    guint8 *bytes);

/* Adds bytes of the file to the header. */
void tw_part_add_to_header(TwPart *part, TwInput *input, gint64 offset, gint64 count);

/* Writes a number of `size` bytes into the header. */
void tw_part_patch(TwPart *part, gint64 offset, int size, gboolean big_endian, guint64 number);
