#pragma once

#include <gio/gio.h>

/* A PulseAudio server of the test's own, with no hardware. What is played into its sink "loop" is
 * heard on "loop.monitor", the default input. */

/* Call first in main(). It points this process and its children at a private folder, and away from
 * every real server and sound card. FALSE if PulseAudio is not installed. */
gboolean tw_server_isolate(void);

void tw_server_start(int sample_rate);
void tw_server_stop(void);
void tw_server_remove_folder(void);

/* Runs pactl with those arguments, which must succeed. Returns the number that it prints, if any:
 * that of a module that was loaded. */
int tw_server_do(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Plays into "loop", without end: on the left the frame's number from 1, wrapping as told here; on
 * the right a 1 kHz sine at −6.02 dBFS. Where the player falls behind, there are zeros. */
void tw_server_play_count(int sample_rate);

/* Follows the left channel of that from call to call; `last` starts at 0. Returns how many frames
 * are missing or out of order. */
gint64 tw_server_check_count(const float *stereo, size_t frames, gint64 *last);

/* Opens as many streams as the input allows, so that the server refuses others until it stops. */
void tw_server_occupy_input(void);
