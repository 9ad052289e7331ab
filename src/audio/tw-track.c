#include "audio/tw-track.h"

#include <glib/gi18n.h>

static void clear_track(gpointer data) {
  TwTrack *track = data;
  g_free(track->title);
  g_free(track->language);
}

GArray *tw_tracks_new(void) {
  GArray *tracks = g_array_new(FALSE, FALSE, sizeof(TwTrack));
  g_array_set_clear_func(tracks, clear_track);
  return tracks;
}

char *tw_track_describe(const TwTrack *track) {
  GString *text = g_string_new(NULL);
  const char *names[] = {track->title, track->language, track->encoding};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    if (names[i])
      g_string_append_printf(text, "%s, ", names[i]);
  g_string_append_printf(text, ngettext("%d channel", "%d channels", track->channels),
                         track->channels);
  return g_string_free(text, FALSE);
}
