#include "ui/analyse/tw-transport.h"

#include "base/tw-number.h"
#include "ui/analyse/tw-band-fields.h"
#include "ui/tw-player.h"
#include "ui/widgets/tw-messages.h"
#include "ui/widgets/tw-value-entry.h"

#include <glib/gi18n.h>
#include <math.h>

#define SHORT_SELECTION_S 0.1
#define MOST_SLOWING 100

struct _TwTransport {
  TwDocumentBox parent;
  TwDocument *document;
  TwPlayer *player;
  guint tick;
  gint64 resting_playhead; /* where it goes back to when the sound ends */
  gint64 moved_playhead;   /* where playing last put it */
  gboolean loops;
  int slowing;
  GtkWidget *play_button;
  GtkMenuButton *speed_button;
  TwValueEntry *start_entry, *end_entry;
};

G_DEFINE_FINAL_TYPE(TwTransport, tw_transport, TW_TYPE_DOCUMENT_BOX)

static const TwSourceInfo *get_info(TwTransport *self) {
  return tw_source_get_info(tw_document_get_source(self->document));
}

static TwSpan get_selection(TwTransport *self) {
  return tw_settings_get_span(tw_document_get_settings(self->document), get_info(self));
}

static void move_playhead(TwTransport *self, gint64 frame) {
  self->moved_playhead = frame;
  tw_document_set_playhead(self->document, frame);
}

static gboolean follow_sound(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  move_playhead(TW_TRANSPORT(widget), tw_player_get_position(TW_TRANSPORT(widget)->player));
  return G_SOURCE_CONTINUE;
}

static char *get_play_icon(TwTransport *self, gboolean is_playing) {
  return g_strdup(is_playing ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
}

static char *get_play_label(TwTransport *self, gboolean is_playing) {
  return g_strdup(is_playing ? _("Stop playing (Space)") : _("Play the selection (Space)"));
}

/* Accessible properties cannot be bound. */
static void copy_tooltip_to_label(GtkWidget *button) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 gtk_widget_get_tooltip_text(button), -1);
}

static void on_playing_changed(TwTransport *self) {
  gboolean is_playing = tw_player_is_playing(self->player);
  if (is_playing && !self->tick) {
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), follow_sound, NULL, NULL);
  } else if (!is_playing && self->tick) {
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
    self->tick = 0;
    move_playhead(self, self->resting_playhead);
  }
}

static void play_from(TwTransport *self, gint64 frame) {
  TwClip clip = {.source = tw_document_get_source(self->document),
                 .span = get_selection(self),
                 .channel = tw_document_get_settings(self->document)->channel,
                 .slowing = self->slowing,
                 .loops = self->loops};
  if (frame > clip.span.start && frame < clip.span.start + clip.span.count)
    clip.skipped = frame - clip.span.start;
  const TwBand *box = tw_document_get_box(self->document);
  if (box) {
    clip.low = box->low;
    clip.high = box->high;
  }
  move_playhead(self, clip.span.start + clip.skipped);
  tw_player_play(self->player, &clip);
}

/* What is playing goes on from where it is, in the new way. */
static void replay(TwTransport *self) {
  if (tw_player_is_playing(self->player))
    play_from(self, tw_player_get_position(self->player));
}

static void set_loop(GSimpleAction *action, GVariant *state, gpointer self) {
  TW_TRANSPORT(self)->loops = g_variant_get_boolean(state);
  g_simple_action_set_state(action, state);
  replay(self);
}

static void set_slowing(GSimpleAction *action, GVariant *state, gpointer data) {
  TwTransport *self = data;
  self->slowing = CLAMP(g_variant_get_int32(state), 1, MOST_SLOWING);
  g_simple_action_set_state(action, g_variant_new_int32(self->slowing));
  g_autofree char *label =
      self->slowing > 1 ? g_strdup_printf("1/%d×", self->slowing) : g_strdup("1×");
  gtk_menu_button_set_label(self->speed_button, label);
  replay(self);
}

/* A click, a new selection or a new file during playback ends it, and wins. */
static void on_place_changed(TwTransport *self) {
  gint64 playhead = tw_document_get_playhead(self->document);
  if (playhead != self->moved_playhead) {
    self->resting_playhead = playhead;
    tw_player_stop(self->player);
  }
}

static void show_time(TwTransport *self, TwValueEntry *entry, gint64 frame) {
  double rate = get_info(self)->sample_rate;
  g_autofree char *text = tw_number_format_time(
      frame / rate, get_selection(self).count / rate < SHORT_SELECTION_S ? 6 : 3);
  tw_value_entry_show(entry, text);
}

static void show_selection(TwTransport *self) {
  if (!tw_document_get_source(self->document))
    return;
  TwSpan span = get_selection(self);
  show_time(self, self->start_entry, span.start);
  show_time(self, self->end_entry, span.start + span.count);
}

/* A time beyond the other end sends that end to the edge of the audio. */
static gboolean select_typed(TwTransport *self, gboolean is_start, const char *text,
                             GError **error) {
  const TwSourceInfo *info = get_info(self);
  double seconds = 0;
  if (!tw_number_parse_time(text, is_start ? _("Start") : _("End"), &seconds, error))
    return FALSE;
  TwSpan span = get_selection(self);
  gint64 typed = MIN(llround(seconds * info->sample_rate), info->frames), start = span.start,
         end = start + span.count;
  if (is_start)
    span = (TwSpan){typed, (typed < end ? end : info->frames) - typed};
  else
    span = typed > start ? (TwSpan){start, typed - start} : (TwSpan){0, typed};
  if (span.count == 0) { /* which the document would take for everything */
    TwSettings empty = *tw_document_get_settings(self->document);
    empty.start = info->frames / info->sample_rate;
    return tw_settings_check(&empty, info, error);
  }
  const TwBand *box = tw_document_get_box(self->document);
  if (box)
    tw_document_select_box(self->document, span, *box);
  else
    tw_document_select(self->document, span);
  return TRUE;
}

static void on_time_commit(TwTransport *self, const char *text, TwValueEntry *entry) {
  g_autoptr(GError) error = NULL;
  if (!select_typed(self, entry == self->start_entry, text, &error))
    tw_show_error(GTK_WIDGET(entry), error);
}

static void unmap(GtkWidget *widget) {
  tw_player_stop(TW_TRANSPORT(widget)->player);
  GTK_WIDGET_CLASS(tw_transport_parent_class)->unmap(widget);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwTransport *self = TW_TRANSPORT(box);
  self->document = document;
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(show_selection), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "playhead-moved", G_CALLBACK(on_place_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "source-changed", G_CALLBACK(on_place_changed), self,
                          G_CONNECT_SWAPPED);
}

static void tw_transport_class_init(TwTransportClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  widget_class->unmap = unmap;
  g_type_ensure(TW_TYPE_BAND_FIELDS);
  g_type_ensure(TW_TYPE_PLAYER);
  g_type_ensure(TW_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-transport.ui");
  gtk_widget_class_bind_template_child(widget_class, TwTransport, play_button);
  gtk_widget_class_bind_template_child(widget_class, TwTransport, speed_button);
  gtk_widget_class_bind_template_child(widget_class, TwTransport, start_entry);
  gtk_widget_class_bind_template_child(widget_class, TwTransport, end_entry);
  gtk_widget_class_bind_template_child(widget_class, TwTransport, player);
  gtk_widget_class_bind_template_callback(widget_class, copy_tooltip_to_label);
  gtk_widget_class_bind_template_callback(widget_class, get_play_icon);
  gtk_widget_class_bind_template_callback(widget_class, get_play_label);
  gtk_widget_class_bind_template_callback(widget_class, on_playing_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_time_commit);
  gtk_widget_class_bind_template_callback(widget_class, tw_show_error);
}

static void tw_transport_init(TwTransport *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  copy_tooltip_to_label(self->play_button);
}

void tw_transport_add_actions(TwTransport *self, GActionMap *actions) {
  static const GActionEntry entries[] = {
      {.name = "loop", .state = "false", .change_state = set_loop},
      {.name = "slowing", .parameter_type = "i", .state = "1", .change_state = set_slowing},
  };
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
}

void tw_transport_toggle(TwTransport *self) {
  if (tw_player_is_playing(self->player)) {
    tw_player_stop(self->player);
    return;
  }
  const TwSettings *settings = tw_document_get_settings(self->document);
  g_autoptr(GError) error = NULL;
  if (!tw_settings_check(settings, get_info(self), &error)) {
    tw_show_error(GTK_WIDGET(self), error);
    return;
  }
  self->resting_playhead = tw_document_get_playhead(self->document);
  play_from(self, self->resting_playhead);
}
