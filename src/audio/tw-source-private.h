#pragma once

#include "audio/repair/tw-layout.h"
#include "audio/tw-cache.h"
#include "audio/tw-source.h"

struct TwSource {
  TwSourceInfo info;
  float *samples; /* either these, or a file and its layout */
  TwFile *file;
  TwLayout *layout;

  GMutex lock; /* guards the rest */
  TwCache *cache;
  GArray *counted; /* sorted stretches of frames whose non-finite samples are in the count */
  gint64 non_finite;
  gint64 first_damage; /* a frame, or −1 */
};

/* NULL unless enabled and worth having. */
TwCache *tw_source_get_cache(TwSource *source);

/* Zeroes the interleaved samples that are not finite, and counts those not met before. */
void tw_source_clean(TwSource *source, gint64 start, size_t frames, float *samples);

void tw_source_note_damage(TwSource *source, gint64 frame);
