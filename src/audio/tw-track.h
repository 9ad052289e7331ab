#pragma once

#include <glib.h>

/* One of a file's sound tracks, such as a film's languages. */
typedef struct {
  char *title, *language; /* valid UTF-8 on one line, or NULL */
  const char *encoding;   /* never freed */
  double sample_rate;
  int channels;
} TwTrack;

/* An array of TwTrack that frees their strings. */
GArray *tw_tracks_new(void);

/* For a list of choices, such as "Commentary, eng, AAC, 2 channels". */
char *tw_track_describe(const TwTrack *track);
