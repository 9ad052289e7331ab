#pragma once

#include "audio/tw-speakers.h"
#include "audio/tw-track.h"

#include <gio/gio.h>

/* Audio that can be read at any position: a file, a built-in signal or samples in memory. A source
 * is counted and may be shared between threads; each thread reads through a TwReader of its own. */
typedef struct TwSource TwSource;

typedef enum {
  TW_GAP_LOSS,
  TW_GAP_PAUSE,
} TwGapKind;

/* Where what an input heard does not go on from what it heard before. */
typedef struct {
  TwGapKind kind;
  gint64 start, count; /* of the silence that stands there, if any */
  gint64 lost;         /* frames */
} TwGap;

typedef struct {
  char *name;   /* for display: valid UTF-8, no folder */
  char *path;   /* NULL unless this is a file with a name */
  char *format; /* such as "WAV (Microsoft), Signed 16 bit PCM" */
  double sample_rate;
  int channels;
  const TwSpeaker *speakers; /* one a channel, in WAV's order, whatever the file's */
  gint64 frames;             /* what really decodes; 1 or more */
  int bits;                  /* stored for each sample; 0 for lossy codecs */
  gboolean is_float;         /* samples are stored as floating point, and may pass full scale */
  float companded_peak;      /* the largest sample of µ-law or A-law, and otherwise 0 */
  /* Whether a read far from the last one costs about as little as a read next to it. */
  gboolean seeks_quickly;
  gint64 seek_frames; /* about how many frames such a read decodes before those that it wants */

  const TwTrack *tracks; /* a file has one or more, and other sources none */
  int n_tracks;
  int track;               /* the one that is read, from 1 */
  double tagged_expansion; /* how many times a GUANO tag says that it is slowed, or else 0 */
  double time_expansion;   /* the factor that is in `sample_rate`, or 0 if there is none */

  /* These are for what an input heard. */
  gint64 offset; /* earlier frames, which are no longer kept */
  const TwGap *gaps;
  int n_gaps;
  TwSource *played; /* the test signal that was sent out meanwhile, frame for frame; or NULL */
} TwSourceInfo;

#define TW_TIME_EXPANSION_AUTO (-1.0)

/* Choices in the reading of a file. All zeros are the defaults. */
typedef struct {
  int track; /* from 1; 0 is the file's default. One that it lacks is a TW_ERROR_USAGE */
  /* How many times the recording is slowed: the sample rate is multiplied by this, so that times
   * and frequencies are the true ones. TW_TIME_EXPANSION_AUTO takes the file's tag, if any. */
  double time_expansion;
  gboolean prefers_index; /* FFmpeg reads even a short track in the way that it reads long ones */
} TwOpenOptions;

/* "-" is standard input. Where a header cannot be trusted, this decodes the file to count it. */
TwSource *tw_source_open(const char *path, GCancellable *cancellable, GError **error);
TwSource *tw_source_open_with(const char *path, const TwOpenOptions *options,
                              GCancellable *cancellable, GError **error);

/* One channel, copied. */
TwSource *tw_source_new_from_samples(const char *name, const float *samples, size_t count,
                                     double sample_rate);

TwSource *tw_source_ref(TwSource *source);
void tw_source_unref(TwSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSource, tw_source_unref)

const TwSourceInfo *tw_source_get_info(const TwSource *source);

/* Whole sentences. Some, such as the count of samples that are not finite, come only as the audio
 * is read; reading a sample twice does not count it twice. */
GStrv tw_source_dup_warnings(TwSource *source);

/* Reads whatever must be read for the warnings to be complete. */
gboolean tw_source_inspect(TwSource *source, GCancellable *cancellable, GError **error);

/* For a caller that reads the same audio again and again: keeps a bounded amount of recently
 * decoded audio, where decoding is slow. */
void tw_source_enable_cache(TwSource *source);
