#pragma once

#include "ui/tw-clip.h"

/* Plays audio through GStreamer. Its property "playing" can be read. It emits "failed" with a
 * GError, as when there is no sound device. */
#define TW_TYPE_PLAYER (tw_player_get_type())
G_DECLARE_FINAL_TYPE(TwPlayer, tw_player, TW, PLAYER, GObject)

TwPlayer *tw_player_new(void);

/* Whatever was playing stops. */
void tw_player_play(TwPlayer *self, const TwClip *clip);
void tw_player_stop(TwPlayer *self);
gboolean tw_player_is_playing(TwPlayer *self);

/* The frame of the source that is heard now. */
gint64 tw_player_get_position(TwPlayer *self);
