#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *name;              /* suggested, without an extension */
  const char *const *extensions; /* such as ".csv", ending in NULL; the first is the default */
  /* In a worker: the content for a path that has one of the extensions. */
  GBytes *(*render)(const char *path, gpointer data, GError **error);
  gpointer data; /* a snapshot that the main thread no longer changes */
  GDestroyNotify free_data;
  void (*on_saved)(gpointer data); /* may be NULL */
  const char *usual_extension;     /* to suggest in place of the first; may be NULL */
  GtkWindow *dialog; /* one that led here, to be closed once a file is chosen; may be NULL */
} TwExport;

/* Asks where to save, writes the file whole or not at all, and says how that went. The audio file
 * of the window's "document" property is never overwritten. `widget` is any widget in the window.
 */
void tw_export(GtkWidget *widget, const TwExport *what);
