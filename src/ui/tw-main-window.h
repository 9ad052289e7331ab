#pragma once

#include "document/tw-document.h"

#include <adwaita.h>

/* The header bar, the three pages and the opening of files. Its actions, all under "win":
 *
 *   open, export      ask for a file; export what the visible page shows
 *   overlay           ask for files to overlay on the open one
 *   open-file (ay)    a path
 *   open-signal (s)   a name from tw_signal_names
 *   track (i)         opens the file again at that sound track, from 1
 *   true-frequencies  a toggle: opens it again with its tagged time expansion undone
 *   page (s)          a name from tw_page_names
 *   explain-bin (xix) the bin lesson for a frame's first sample, a channel and a bin
 *   race (x)          the Compare page, racing the algorithms at this N
 *   ask (s)           the Compare page, on the question with this id
 *   present           a toggle: Compare, or else Learn, full screen, with large type
 *   show-help-overlay the list of keys
 *
 * Its property "document" can be read. */
#define TW_TYPE_MAIN_WINDOW (tw_main_window_get_type())
G_DECLARE_FINAL_TYPE(TwMainWindow, tw_main_window, TW, MAIN_WINDOW, AdwApplicationWindow)

extern const TwName tw_page_names[];

TwMainWindow *tw_main_window_new(GtkApplication *application, const TwSettings *settings);
TwDocument *tw_main_window_get_document(TwMainWindow *self);

/* What the action "live.listen" (tw-live-bar.h) then listens to, and writes. Either may be NULL. */
void tw_main_window_prepare_live(TwMainWindow *self, const char *input, const char *record_path);

/* Opens it in a worker. On failure there is a message, and what was open stays open. */
void tw_main_window_open(TwMainWindow *self, const char *path);

/* The first that can be read is opened, and the others are overlaid on it. */
void tw_main_window_open_all(TwMainWindow *self, char **paths, const TwOpenOptions *options);
