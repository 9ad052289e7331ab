#pragma once

#include "audio/live/tw-take.h"

/* Writes a take to a WAV file of 32-bit floats as it grows, on a thread of its own. The file is
 * valid after every write, so a kill or a full disk keeps what was written. Gaps get their markers
 * when it is closed. */
typedef struct TwRecorder TwRecorder;

/* Refuses a path that cannot be written, or a file with something in it. */
gboolean tw_recorder_check_path(const char *path, GError **error);

/* From the take's first frame on. */
TwRecorder *tw_recorder_start(TwTake *take, const char *path);

/* Fails once writing has, and says how much the file holds. */
gboolean tw_recorder_check(TwRecorder *recorder, GError **error);

/* Writes what is left, closes the file and frees the recorder. */
gboolean tw_recorder_finish(TwRecorder *recorder, GError **error);

/* The same kind of file for that many frames of a take, in memory. */
GBytes *tw_recorder_render(TwTake *take, gint64 start, gint64 frames, GError **error);
