#include "ui/live/tw-take-keeper.h"

#include "live/tw-recorder.h"
#include "ui/widgets/tw-alert.h"
#include "ui/widgets/tw-export.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* A save or a question that is under way. It may outlast the window, so it holds that weakly. */
typedef struct {
  GtkWidget *widget;
  TwTake *take;
  gint64 start, frames;
  TwDeed deed;
} Errand;

static Errand *errand_new(GtkWidget *widget, TwTake *take, TwDeed deed) {
  g_autoptr(TwSource) kept = tw_take_new_source(take);
  Errand *errand = g_new(Errand, 1);
  *errand = (Errand){.take = tw_take_ref(take),
                     .start = tw_source_get_info(kept)->offset,
                     .frames = tw_source_get_info(kept)->frames,
                     .deed = deed};
  g_set_weak_pointer(&errand->widget, widget);
  return errand;
}

static void errand_free(gpointer data) {
  Errand *errand = data;
  if (errand->deed.free_data)
    errand->deed.free_data(errand->deed.data);
  g_clear_weak_pointer(&errand->widget);
  tw_take_unref(errand->take);
  g_free(errand);
}

static TwDeed steal_deed(Errand *errand) {
  TwDeed deed = errand->deed;
  errand->deed = (TwDeed){0};
  return deed;
}

static GBytes *render(const char *path, gpointer data, GError **error) {
  const Errand *errand = data;
  return tw_recorder_render(errand->take, errand->start, errand->frames, error);
}

static void release(gpointer data) {
  Errand *errand = data;
  tw_take_release(errand->take, errand->start + errand->frames);
  if (errand->widget && errand->deed.run) {
    TwDeed deed = steal_deed(errand);
    deed.run(errand->widget, deed.data);
  }
}

static void save(Errand *errand) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *time = g_date_time_format(now, "%F %H.%M.%S");
  /* Translators: a file's name, with the date and time. */
  g_autofree char *name = g_strdup_printf(_("Take %s"), time);
  tw_export(errand->widget, &(TwExport){.name = name,
                                        .extensions = (const char *[]){".wav", NULL},
                                        .render = render,
                                        .on_saved = release,
                                        .data = errand,
                                        .free_data = errand_free});
}

void tw_take_save(GtkWidget *widget, TwListener *listener) {
  save(errand_new(widget, tw_listener_get_take(listener), (TwDeed){0}));
}

/* The take's frame at which it was last paused, or 0 if nothing from before that is kept. */
static gint64 find_last_pause(TwListener *listener) {
  TwTake *take = tw_listener_get_take(listener);
  if (tw_listener_get_state(listener) != TW_LISTENER_LISTENING)
    return tw_take_get_state(take).frames;
  g_autoptr(TwSource) kept = tw_take_new_source(take);
  const TwSourceInfo *info = tw_source_get_info(kept);
  for (int i = info->n_gaps - 1; i >= 0; i--)
    if (info->gaps[i].kind == TW_GAP_PAUSE && info->gaps[i].start > 0)
      return info->offset + info->gaps[i].start;
  return 0;
}

gboolean tw_take_is_at_risk(TwListener *listener) {
  TwTake *take = tw_listener_get_take(listener);
  return take && !tw_listener_get_recording(listener) &&
         tw_take_get_state(take).released < find_last_pause(listener);
}

void tw_take_give_up(TwListener *listener) {
  TwTake *take = tw_listener_get_take(listener);
  if (take)
    tw_take_release(take, G_MAXINT64);
}

static void on_answer(AdwMessageDialog *dialog, const char *response, Errand *errand) {
  if (!errand->widget)
    return;
  /* The deed may close the window, and GTK would keep a pointer to it here. */
  gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
  if (g_str_equal(response, "save")) {
    save(errand_new(errand->widget, errand->take, steal_deed(errand)));
  } else if (g_str_equal(response, "discard")) {
    TwDeed deed = steal_deed(errand);
    deed.run(errand->widget, deed.data);
  }
}

void tw_take_ask_before(GtkWidget *widget, TwListener *listener, TwDeed deed) {
  if (!tw_take_is_at_risk(listener)) {
    deed.run(widget, deed.data);
    return;
  }
  tw_listener_pause(listener); /* or the take's start could be overwritten before it is saved */
  GtkWidget *dialog =
      tw_alert_new(GTK_WINDOW(gtk_widget_get_root(widget)), _("Save the Take?"),
                   _("What Twiddle has heard is in no file yet, and would be lost."));
  AdwMessageDialog *question = ADW_MESSAGE_DIALOG(dialog);
  adw_message_dialog_add_responses(question, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                   "save", _("_Save…"), NULL);
  adw_message_dialog_set_response_appearance(question, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(question, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(question, "save");
  adw_message_dialog_set_close_response(question, "cancel");
  Errand *errand = errand_new(widget, tw_listener_get_take(listener), deed);
  g_object_set_data_full(G_OBJECT(dialog), "errand", errand, errand_free);
  g_signal_connect(dialog, "response", G_CALLBACK(on_answer), errand);
  gtk_window_present(GTK_WINDOW(dialog));
}
