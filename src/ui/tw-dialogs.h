#pragma once

#include <gtk/gtk.h>

/* Messages and file dialogs. `widget` is any widget in the window; all text is plain. */

void tw_show_message(GtkWidget *widget, const char *text);

/* Stays until it is dismissed or the next message comes. */
void tw_show_error(GtkWidget *widget, const GError *error);

/* Calls back, with `widget`, only if a file is chosen. Takes over the filter. */
typedef void (*TwFileChosenFunc)(GtkWidget *widget, const char *path);
void tw_choose_file(GtkWidget *widget, const char *title, GtkFileFilter *filter,
                    TwFileChosenFunc chosen);

typedef struct {
  const char *name;              /* suggested, without an extension */
  const char *const *extensions; /* such as ".csv", ending in NULL; the first is the default */
  /* In a worker: the content for a path that has one of the extensions. */
  GBytes *(*render)(const char *path, gpointer data, GError **error);
  gpointer data; /* a snapshot that the main thread no longer changes */
  GDestroyNotify free_data;
} TwExport;

/* Asks where to save, writes the file whole or not at all, and says how that went. The open audio
 * file is never overwritten. */
void tw_export(GtkWidget *widget, const TwExport *what);
