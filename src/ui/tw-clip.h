#pragma once

#include "analysis/tw-settings.h"

#define TW_CLIP_SPEAKERS 2
#define TW_CLIP_BLOCK_FRAMES 4096

/* What is to be heard. With only a source and a span, that is all of it, once, as recorded. */
typedef struct {
  TwSource *source;
  TwSpan span;
  gint64 skipped;   /* frames at the start that the first pass leaves out */
  int channel;      /* as in TwSettings */
  double low, high; /* Hz: only this band is heard; 0 leaves an end open */
  int slowing;      /* it lasts this many times as long, and sounds as many times lower */
  gboolean loops;
} TwClip;

/* The rate at which the clip's frames are played. */
int tw_clip_get_rate(const TwClip *clip);

/* The frame of the source that is heard after that many have been played. */
gint64 tw_clip_get_position(const TwClip *clip, gint64 n_played);

/* Turns a clip into stereo samples. It keeps the source alive. */
typedef struct TwClipReader TwClipReader;

TwClipReader *tw_clip_reader_new(const TwClip *clip, GError **error);
void tw_clip_reader_free(TwClipReader *reader);

/* Fills `stereo` with the next TW_CLIP_BLOCK_FRAMES interleaved frames at most. Returns how many:
 * 0 at the end, and −1 with an error. */
gint64 tw_clip_reader_read(TwClipReader *reader, float *stereo, GError **error);
