#include "ui/learn/tw-signal-panel.h"

#include "ui/learn/tw-control-row.h"
#include "ui/learn/tw-drawing-pad.h"
#include "ui/tw-page.h"

#include <glib/gi18n.h>

struct _TwSignalPanel {
  GtkBox parent;
  TwSignalChoice choice;

  GtkBox *signal_controls;
  GtkLabel *note;
  GtkWidget *drawing_box;
  TwDrawingPad *pad;
};

G_DEFINE_FINAL_TYPE(TwSignalPanel, tw_signal_panel, GTK_TYPE_BOX)

static guint changed_signal;

static void update(TwSignalPanel *self) {
  tw_control_rows_update(self->signal_controls, &(TwSceneContext){.state = &self->choice}, 0,
                         G_MAXINT);
  gtk_widget_set_visible(self->drawing_box,
                         tw_signal_choice_is(&self->choice, TW_SIGNAL_FROM_DRAWING));
  g_signal_emit(self, changed_signal, 0);
}

static void dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), TW_TYPE_SIGNAL_PANEL);
  G_OBJECT_CLASS(tw_signal_panel_parent_class)->dispose(object);
  tw_signal_choice_clear(&TW_SIGNAL_PANEL(object)->choice);
}

static void tw_signal_panel_class_init(TwSignalPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  changed_signal = g_signal_new("changed", TW_TYPE_SIGNAL_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  g_type_ensure(TW_TYPE_DRAWING_PAD);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/learn/tw-signal-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, TwSignalPanel, signal_controls);
  gtk_widget_class_bind_template_child(widget_class, TwSignalPanel, note);
  gtk_widget_class_bind_template_child(widget_class, TwSignalPanel, drawing_box);
  gtk_widget_class_bind_template_child(widget_class, TwSignalPanel, pad);
  gtk_widget_class_bind_template_callback(widget_class, update);
}

static void tw_signal_panel_init(TwSignalPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  tw_signal_choice_init(&self->choice);
}

void tw_signal_panel_set_control(TwSignalPanel *self, const TwControl *control, double value) {
  tw_signal_choice_set(&self->choice, control, value);
  update(self);
}

void tw_signal_panel_hide_size(TwSignalPanel *self, gboolean hides_size) {
  self->choice.hides_size = hides_size;
  tw_control_rows_update(self->signal_controls, &(TwSceneContext){.state = &self->choice}, 0,
                         G_MAXINT);
}

/* The panel itself is hidden in some parts. */
static gboolean is_page_shown(TwSignalPanel *self) {
  return gtk_widget_get_mapped(gtk_widget_get_ancestor(GTK_WIDGET(self), TW_TYPE_PAGE));
}

static void on_source_changed(TwSignalPanel *self, TwDocument *document) {
  TwSource *source = tw_document_get_source(document);
  if (source && source != self->choice.source)
    tw_signal_choice_set_source(&self->choice, source);
  if (tw_document_is_live(document) && is_page_shown(self))
    self->choice.origin = 1 + TW_SIGNAL_FROM_FILE;
  tw_control_rows_fill(self->signal_controls, tw_signal_controls, "learn.set-signal");
  update(self);
}

static void on_source_grown(TwSignalPanel *self, TwDocument *document) {
  if (!is_page_shown(self))
    return;
  tw_signal_choice_follow(&self->choice, tw_document_get_source(document));
  if (tw_signal_choice_is(&self->choice, TW_SIGNAL_FROM_FILE))
    update(self);
}

static void on_playhead_moved(TwSignalPanel *self, TwDocument *document) {
  gint64 playhead = tw_document_get_playhead(document);
  if (playhead < 0 || !self->choice.source || is_page_shown(self))
    return;
  tw_signal_choice_move_to(&self->choice, playhead);
  update(self);
}

void tw_signal_panel_follow(TwSignalPanel *self, TwDocument *document) {
  g_signal_connect_object(document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "source-grown", G_CALLBACK(on_source_grown), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "playhead-moved", G_CALLBACK(on_playhead_moved), self,
                          G_CONNECT_SWAPPED);
  on_source_changed(self, document);
}

gboolean tw_signal_panel_has_source(TwSignalPanel *self) {
  return self->choice.source != NULL;
}

void tw_signal_panel_set_frame(TwSignalPanel *self, const TwSettings *settings, gint64 start,
                               int channel) {
  tw_signal_choice_set_frame(&self->choice, settings, start, channel);
  update(self);
}

gboolean tw_signal_panel_get_spec(TwSignalPanel *self, TwSignalSpec *spec) {
  return tw_signal_choice_get_spec(&self->choice, tw_drawing_pad_get_points(self->pad), spec);
}

void tw_signal_panel_update_note(TwSignalPanel *self, const TwSceneResult *shown) {
  TwSignalSpec chosen;
  gboolean is_chosen = tw_signal_panel_get_spec(self, &chosen);
  g_autofree char *note = NULL;
  if (!is_chosen && tw_signal_choice_is(&self->choice, TW_SIGNAL_FROM_FILE))
    note = g_strdup(_("No audio is open yet, so this is the lesson’s own signal."));
  else if (is_chosen && shown->context.is_preset)
    note = g_strdup(_("This part takes only the open audio, so this is the lesson’s own signal."));
  else if (is_chosen && shown->spec.size != chosen.size && !self->choice.hides_size)
    note = g_strdup_printf(_("This lesson takes N = %zu."), shown->spec.size);
  gtk_label_set_label(self->note, note ?: "");
  gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
}

void tw_signal_panel_add_slide(TwSignalPanel *self, GPtrArray *deck, const TwScene *scene,
                               const TwSceneContext *context) {
  tw_deck_add(deck, scene, context, &self->choice, tw_drawing_pad_get_points(self->pad));
}

void tw_signal_panel_show_slide(TwSignalPanel *self, const TwSlide *slide) {
  tw_slide_choose_signal(slide, &self->choice);
  if (slide->has_drawing)
    tw_drawing_pad_set_points(self->pad, slide->drawing);
  update(self);
}
