#pragma once

#include <gtk/gtk.h>

/* File dialogs. `widget` is any widget in the window; it holds one dialog at a time. */

/* Calls back, with `widget`, only if a file is chosen. Takes over the filter. */
typedef void (*TwFileChosenFunc)(GtkWidget *widget, const char *path);
void tw_choose_file(GtkWidget *widget, const char *title, GtkFileFilter *filter,
                    TwFileChosenFunc chosen);

/* The same for one file or more. */
typedef void (*TwFilesChosenFunc)(GtkWidget *widget, char **paths);
void tw_choose_files(GtkWidget *widget, const char *title, GtkFileFilter *filter,
                     TwFilesChosenFunc chosen);

GtkFileFilter *tw_audio_filter_new(void);

/* For other kinds of dialog: the caller shows it, and asks for the path when it responds. */
GtkFileChooser *tw_file_dialog_new(GtkWidget *widget, const char *title,
                                   GtkFileChooserAction action);

/* The path that was chosen, or NULL. */
char *tw_file_dialog_dup_path(GtkNativeDialog *dialog, int response, GtkWidget *widget);

/* NULL, after a message, if the file is not on this computer. */
char *tw_dup_local_path(GtkWidget *widget, GFile *file);
