#pragma once

#include "base/tw-clock.h"
#include "document/tw-analyser.h"
#include "ui/tw-main-window.h"

/* Works the real window with the X server's own pointer and keyboard, through xdotool, while the
 * test looks at the results from inside. */

/* Starts the application and shows its window. `path` may be NULL. */
GtkWidget *tw_driver_start(const TwSettings *settings, const char *path);
void tw_driver_stop(void);

TwAnalyser *tw_driver_get_analyser(void);

/* The first widget on show whose template id, name or type's name this is; NULL if there is none.
 */
gpointer tw_driver_find(GtkWidget *parent, const char *name);
gpointer tw_driver_find_of_type(GtkWidget *parent, GType type, const char *name);
gpointer tw_driver_find_even_hidden(GtkWidget *parent, const char *name);

/* Runs the main loop until `condition` holds, and fails if it never does. */
#define tw_driver_await(condition)                                                                 \
  for (double deadline = tw_clock_now() + 60;                                                      \
       tw_driver_is_waiting(!!(condition), deadline, #condition);)                                 \
  tw_driver_pause(0.01)
gboolean tw_driver_is_waiting(gboolean has_come, double deadline, const char *condition);

void tw_driver_pause(double seconds);

/* Until the analysis is over and has been drawn. */
void tw_driver_settle(void);

/* xdotool's arguments. It returns once the window has had the events. */
void tw_driver_do(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A point of a widget, in its own pixels. */
void tw_driver_point(gpointer widget, double x, double y);
void tw_driver_click(const char *name);

/* Replaces an entry's text and confirms it. */
void tw_driver_type(const char *name, const char *text);

/* Opens a drop-down and picks a row. */
void tw_driver_choose(const char *name, guint row);

/* Types a path into the file dialog that is opening. */
void tw_driver_answer_dialog(const char *path);

/* In the file dialog that is opening, selects the `count` files of a folder and opens them. */
void tw_driver_open_all(const char *folder, guint count);

void tw_driver_await_text(const char *label_name, const char *words);

/* Until a copy of the table of readings would hold those words. */
void tw_driver_await_table(const char *words);

/* Waits for a window of that name over the main one. Until it closes, it has the keyboard, and the
 * functions that take a widget's name look there first. */
GtkWindow *tw_driver_await_dialog(const char *name);
void tw_driver_close_dialog(GtkWindow *dialog);

/* The first popover on show that takes the pointer, or NULL. */
GtkPopover *tw_driver_find_popover(void);
void tw_driver_close_popover(void);

/* Clicks a button that opens one. */
/* With no name, the context menu at the pointer. */
void tw_driver_open_popover(const char *button_name);
