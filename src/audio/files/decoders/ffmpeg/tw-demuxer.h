#pragma once

#include "audio/files/tw-part.h"

#include <libavformat/avformat.h>

/* Takes one sound track's packets out of a part, from first to last. It never seeks, since FFmpeg's
 * seeks are not exact, and it opens no other file or address. */
typedef struct {
  AVFormatContext *format;
  AVStream *stream;
  AVPacket *packet; /* the last one read */
  const char *container;
  GArray *tracks;
  int track;                    /* the stream's, from 1 */
  gboolean faults[TW_N_FAULTS]; /* met so far */

  /* private */
  TwInput *input;
  const TwPart *part;
  AVIOContext *io;
  gint64 byte;
  gint64 next_byte; /* where the next packet is due */
  double next_time; /* and when */
  int last_size;
  gint64 packet_bytes;  /* read so far */
  double seconds;       /* reported so far */
  gboolean was_corrupt; /* some packet was incomplete */
  gint64 packets_after_corruption;
} TwDemuxer;

/* Keeps FFmpeg's messages off stderr. Call it once, first. */
void tw_demuxer_take_over_log(void);

/* Sets no error if the part is of no kind that FFmpeg knows. */
TwDemuxer *tw_demuxer_new(TwInput *input, const TwPart *part, GError **error);
void tw_demuxer_free(TwDemuxer *demuxer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwDemuxer, tw_demuxer_free)

/* FALSE at the end. */
gboolean tw_demuxer_read(TwDemuxer *demuxer);

/* Tells how long the packet proved to be, from which lost packets and a cut end are noticed. */
void tw_demuxer_report(TwDemuxer *demuxer, gint64 frames, int sample_rate);

/* Says that the part is of a known kind but cannot be read, for FFmpeg's reason `code`. */
gboolean tw_demuxer_fail(const TwDemuxer *demuxer, int code, GError **error);
