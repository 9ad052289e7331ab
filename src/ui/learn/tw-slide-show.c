#include "ui/learn/tw-slide-show.h"

#include "document/tw-job.h"
#include "ui/widgets/tw-alert.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

#define NOT_SHOWING (-1)

struct _TwSlideShow {
  GObject parent;
  GActionMap *actions;
  TwSceneView *view; /* NULL once disposed of */
  TwSignalPanel *panel;
  GtkLabel *place;
  TwJobSlot *reader, *computer;
  GPtrArray *deck;
  guint n_changes, n_saved; /* of the deck, in all and when it was last read or written */
  int current;
  gulong close_handler;
};

G_DEFINE_FINAL_TYPE(TwSlideShow, tw_slide_show, G_TYPE_OBJECT)

static guint ready_signal, changed_signal;

typedef struct {
  TwSlide *slide;
  gboolean is_chosen;
  TwSignalSpec spec;
} Request;

static void request_free(gpointer data) {
  Request *request = data;
  tw_slide_unref(request->slide);
  g_clear_pointer(&request->spec.source, tw_source_unref);
  g_free(request);
}

static void enable(TwSlideShow *self, const char *name, gboolean is_enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, name)),
                              is_enabled);
}

static void update(TwSlideShow *self) {
  g_autofree char *place = g_strdup_printf(_("Slide %d of %u"), self->current + 1, self->deck->len);
  gtk_label_set_text(self->place, place);
  gtk_widget_set_visible(GTK_WIDGET(self->place), tw_slide_show_is_on(self));
  enable(self, "remove-slide", tw_slide_show_is_on(self));
  enable(self, "start-deck", self->deck->len > 0);
  enable(self, "save-deck", self->deck->len > 0);
  enable(self, "close-deck", self->deck->len > 0);
  g_signal_emit(self, changed_signal, 0);
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(GTK_WIDGET(TW_SLIDE_SHOW(self)->view), error);
}

static gpointer compute(TwJob *job, gpointer data, GError **error) {
  const Request *request = data;
  return tw_slide_compute(request->slide, request->is_chosen ? &request->spec : NULL,
                          tw_job_get_cancellable(job), error);
}

static void on_computed(gpointer owner, gpointer data, gboolean is_final) {
  TwSlideShow *self = owner;
  g_autoptr(TwSceneResult) result = data;
  g_signal_emit(self, ready_signal, 0, result,
                ((const TwSlide *)self->deck->pdata[self->current])->idea);
}

static void go_to(TwSlideShow *self, int index) {
  Request *request = g_new0(Request, 1);
  self->current = index;
  request->slide = tw_slide_ref(self->deck->pdata[index]);
  tw_signal_panel_show_slide(self->panel, request->slide);
  request->is_chosen = tw_signal_panel_get_spec(self->panel, &request->spec);
  if (request->spec.source)
    tw_source_ref(request->spec.source);
  tw_job_slot_run(self->computer, request);
  update(self);
}

gboolean tw_slide_show_is_on(TwSlideShow *self) {
  return self->current != NOT_SHOWING;
}

gboolean tw_slide_show_can_turn(TwSlideShow *self, int slides) {
  gint64 index = (gint64)self->current + slides;
  return tw_slide_show_is_on(self) && index >= 0 && index < self->deck->len;
}

gboolean tw_slide_show_turn(TwSlideShow *self, int slides) {
  if (tw_slide_show_can_turn(self, slides))
    go_to(self, self->current + slides);
  return tw_slide_show_is_on(self);
}

/* Shows that slide, or the parts again if there is none. */
static void go_near(TwSlideShow *self, int index) {
  tw_job_slot_cancel(self->computer);
  self->current = NOT_SHOWING;
  if (self->deck->len)
    go_to(self, MIN(index, (int)self->deck->len - 1));
  else
    update(self);
}

static GtkWindow *get_window(TwSlideShow *self) {
  return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self->view)));
}

/* The deck as it stood at a question or a save, and what is to follow. */
typedef struct {
  TwSlideShow *show;
  GBytes *json;
  guint n_changes;
  GPtrArray *next_deck; /* to take its place; may be NULL */
  gboolean closes_window;
} Errand;

static Errand *errand_new(TwSlideShow *self, GPtrArray *next_deck, gboolean closes_window) {
  Errand errand = {.show = g_object_ref(self),
                   .json = tw_deck_to_json(self->deck),
                   .n_changes = self->n_changes,
                   .next_deck = next_deck ? g_ptr_array_ref(next_deck) : NULL,
                   .closes_window = closes_window};
  return g_memdup2(&errand, sizeof errand);
}

static void errand_free(gpointer data) {
  Errand *errand = data;
  g_object_unref(errand->show);
  g_bytes_unref(errand->json);
  g_clear_pointer(&errand->next_deck, g_ptr_array_unref);
  g_free(errand);
}

static void replace_deck(TwSlideShow *self, GPtrArray *deck) {
  g_ptr_array_unref(self->deck);
  self->deck = g_ptr_array_ref(deck);
  self->n_saved = ++self->n_changes;
  go_near(self, 0);
}

/* The slides have been saved or given up. Any that were added since hold back what was to follow.
 */
static void finish(gpointer data) {
  const Errand *errand = data;
  TwSlideShow *self = errand->show;
  if (!self->view || errand->n_changes != self->n_changes)
    return;
  self->n_saved = self->n_changes;
  if (errand->next_deck)
    replace_deck(self, errand->next_deck);
  if (errand->closes_window)
    gtk_window_close(get_window(self));
}

static GBytes *render(const char *path, gpointer errand, GError **error) {
  return g_bytes_ref(((Errand *)errand)->json);
}

static void save(Errand *errand) {
  static const char *const extensions[] = {".json", NULL};
  tw_export(GTK_WIDGET(errand->show->view), &(TwExport){.name = "deck",
                                                        .extensions = extensions,
                                                        .render = render,
                                                        .on_saved = finish,
                                                        .data = errand,
                                                        .free_data = errand_free});
}

static void on_answer(AdwMessageDialog *dialog, const char *response, Errand *errand) {
  if (errand->show->view && g_str_equal(response, "save"))
    save(errand_new(errand->show, errand->next_deck, errand->closes_window));
  else if (g_str_equal(response, "discard"))
    finish(errand);
}

/* Returns FALSE if there is nothing to lose. */
static gboolean ask_to_save(TwSlideShow *self, GPtrArray *next_deck, gboolean closes_window) {
  if (!self->deck->len || self->n_saved == self->n_changes)
    return FALSE;
  GtkWidget *dialog =
      tw_alert_new(get_window(self), _("Save the Deck?"),
                   _("The changes to its slides are in no file yet, and would be lost."));
  AdwMessageDialog *question = ADW_MESSAGE_DIALOG(dialog);
  adw_message_dialog_add_responses(question, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                   "save", _("_Save…"), NULL);
  adw_message_dialog_set_response_appearance(question, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(question, "save");
  Errand *errand = errand_new(self, next_deck, closes_window);
  g_object_set_data_full(G_OBJECT(dialog), "errand", errand, errand_free);
  g_signal_connect(dialog, "response", G_CALLBACK(on_answer), errand);
  gtk_window_present(GTK_WINDOW(dialog));
  return TRUE;
}

static gboolean on_close_request(TwSlideShow *self) {
  return ask_to_save(self, NULL, TRUE);
}

static void note_change(TwSlideShow *self) {
  self->n_changes++;
  if (!self->close_handler)
    self->close_handler = g_signal_connect_object(
        get_window(self), "close-request", G_CALLBACK(on_close_request), self, G_CONNECT_SWAPPED);
}

static void add_slide(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwSlideShow *self = data;
  const TwSceneResult *result = tw_scene_view_get_result(self->view);
  if (!result)
    return;
  TwSceneContext context = tw_scene_view_get_context(self->view);
  tw_signal_panel_add_slide(self->panel, self->deck, result->scene, &context);
  note_change(self);
  g_autofree char *message =
      g_strdup_printf(_("This is slide %u. Save the deck to keep it."), self->deck->len);
  tw_show_message(GTK_WIDGET(self->view), message);
  update(self);
}

static void remove_slide(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwSlideShow *self = data;
  g_ptr_array_remove_index(self->deck, self->current);
  note_change(self);
  go_near(self, self->current);
}

static void start_deck(GSimpleAction *action, GVariant *parameter, gpointer self) {
  go_near(self, 0);
}

static void save_deck(GSimpleAction *action, GVariant *parameter, gpointer self) {
  save(errand_new(self, NULL, FALSE));
}

static gpointer read_deck(TwJob *job, gpointer path, GError **error) {
  return tw_deck_load(path, error);
}

static void on_read(gpointer self, gpointer result, gboolean is_final) {
  g_autoptr(GPtrArray) deck = result;
  tw_clear_message(GTK_WIDGET(TW_SLIDE_SHOW(self)->view));
  if (!ask_to_save(self, deck, FALSE))
    replace_deck(self, deck);
}

static void open_deck(GSimpleAction *action, GVariant *path, gpointer self) {
  tw_job_slot_run(TW_SLIDE_SHOW(self)->reader, g_variant_dup_bytestring(path, NULL));
}

static void on_deck_chosen(GtkWidget *view, const char *path) {
  gtk_widget_activate_action(view, "learn.open-deck", "^ay", path);
}

static void choose_deck(GSimpleAction *action, GVariant *parameter, gpointer self) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, "JSON");
  gtk_file_filter_add_suffix(filter, "json");
  tw_choose_file(GTK_WIDGET(TW_SLIDE_SHOW(self)->view), _("Open a Deck"), filter, on_deck_chosen);
}

static void close_deck(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autoptr(GPtrArray) empty = tw_deck_new();
  if (!ask_to_save(self, empty, FALSE))
    replace_deck(self, empty);
}

static void dispose(GObject *object) {
  TwSlideShow *self = TW_SLIDE_SHOW(object);
  self->view = NULL;
  g_clear_pointer(&self->reader, tw_job_slot_free);
  g_clear_pointer(&self->computer, tw_job_slot_free);
  g_clear_pointer(&self->deck, g_ptr_array_unref);
  G_OBJECT_CLASS(tw_slide_show_parent_class)->dispose(object);
}

static void tw_slide_show_class_init(TwSlideShowClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  ready_signal = g_signal_new("slide-ready", TW_TYPE_SLIDE_SHOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_INT);
  changed_signal = g_signal_new("changed", TW_TYPE_SLIDE_SHOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_slide_show_init(TwSlideShow *self) {
  static const TwJobClass reader = {.run = read_deck,
                                    .free_request = g_free,
                                    .free_result = (GDestroyNotify)g_ptr_array_unref,
                                    .deliver = on_read,
                                    .fail = on_failed};
  static const TwJobClass computer = {.run = compute,
                                      .free_request = request_free,
                                      .free_result = (GDestroyNotify)tw_scene_result_unref,
                                      .deliver = on_computed,
                                      .fail = on_failed};
  self->reader = tw_job_slot_new(&reader, self);
  self->computer = tw_job_slot_new(&computer, self);
  self->deck = tw_deck_new();
  self->current = NOT_SHOWING;
}

TwSlideShow *tw_slide_show_new(GActionMap *actions, TwSceneView *view, TwSignalPanel *panel,
                               GtkLabel *place) {
  static const GActionEntry entries[] = {
      {.name = "add-slide", .activate = add_slide},
      {.name = "remove-slide", .activate = remove_slide},
      {.name = "start-deck", .activate = start_deck},
      {.name = "save-deck", .activate = save_deck},
      {.name = "choose-deck", .activate = choose_deck},
      {.name = "open-deck", .activate = open_deck, .parameter_type = "ay"},
      {.name = "close-deck", .activate = close_deck},
  };
  TwSlideShow *self = g_object_new(TW_TYPE_SLIDE_SHOW, NULL);
  self->actions = actions;
  self->view = view;
  self->panel = panel;
  self->place = place;
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
  update(self);
  return self;
}
