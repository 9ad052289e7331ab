#pragma once

#include "plot/tw-figure.h"

#include <adwaita.h>

/* A plot that can be saved or copied as a picture. */
typedef struct {
  const char *name;    /* suggested for the file, without an extension */
  const char *command; /* the twiddle-cli line that draws it, less the figure's options; or NULL */
  int width, height;   /* to start with */
  /* In a worker, and perhaps in two at once. A preview may be rough, but must be quick. */
  GBytes *(*render)(const TwFigure *figure, const char *path, gboolean is_preview, gpointer data,
                    GError **error);
  gpointer data; /* a snapshot that the main thread no longer changes */
  GDestroyNotify free_data;
} TwFigureSubject;

typedef void (*TwFigureFunc)(GtkWidget *widget, const TwFigureSubject *subject);

/* Asks for a figure's size, resolution, theme, title and caption, beside a preview. Then it saves
 * the picture, or copies it or its command. */
#define TW_TYPE_FIGURE_DIALOG (tw_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(TwFigureDialog, tw_figure_dialog, TW, FIGURE_DIALOG, AdwWindow)

/* Both take over the subject's data. `widget` is any widget in the window. */
void tw_figure_dialog_show(GtkWidget *widget, const TwFigureSubject *subject);

/* Puts the picture on the clipboard without asking, with the choices that the dialog last had. */
void tw_figure_copy(GtkWidget *widget, const TwFigureSubject *subject);
