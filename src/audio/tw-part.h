#pragma once

#include <glib.h>
#include <sndfile.h>

/* One well-formed stream for libsndfile: a header of our making, then a stretch of the file.
 * Most files are one part; joined and chained files are several. */
typedef struct {
  GByteArray *header; /* may be NULL */
  gint64 offset, length;
  gint64 padding; /* bytes by which the stream claims to be longer */

  SF_INFO info; /* given to libsndfile if it says SF_FORMAT_RAW, else filled in by it */
  int shift;    /* bits by which 32-bit samples lie too low */

  gint64 first_frame; /* within the whole source */
  gint64 frames;
  gint64 run_up;       /* frames that a lossy decoder needs after a seek to forget where it was */
  gint64 tail;         /* so many frames at the end are reached by decoding, never by seeking */
  gboolean uncertain;  /* only decoding it all tells its length */
  gboolean sequential; /* every frame is reached by decoding from the start */
} TwPart;

static inline int tw_part_container(const TwPart *part) {
  return part->info.format & SF_FORMAT_TYPEMASK;
}

static inline int tw_part_encoding(const TwPart *part) {
  return part->info.format & SF_FORMAT_SUBMASK;
}
