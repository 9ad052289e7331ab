#include "ui/learn/tw-slide-show.h"

#include "document/tw-job.h"
#include "ui/widgets/tw-export.h"
#include "ui/widgets/tw-file-dialog.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

#define NOT_SHOWING (-1)

struct TwSlideShow {
  GtkWidget *page;
  GActionMap *actions;
  TwSceneView *view;
  TwSignalPanel *panel;
  GtkLabel *place;
  TwShowSlideFunc show;
  TwJobSlot *reader, *computer;
  GPtrArray *deck;
  int current;
};

typedef struct {
  GPtrArray *deck; /* keeps the slide alive */
  const TwSlide *slide;
  gboolean is_chosen;
  TwSignalSpec spec;
} Request;

static void request_free(gpointer data) {
  Request *request = data;
  g_ptr_array_unref(request->deck);
  g_clear_pointer(&request->spec.source, tw_source_unref);
  g_free(request);
}

static void update(TwSlideShow *self) {
  g_autofree char *place = g_strdup_printf(_("Slide %d of %u"), self->current + 1, self->deck->len);
  gtk_label_set_text(self->place, place);
  gtk_widget_set_visible(GTK_WIDGET(self->place), self->current != NOT_SHOWING);
  for (const char *const *name = (const char *const[]){"save-deck", "close-deck", NULL}; *name;
       name++)
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, *name)),
                                self->deck->len > 0);
}

static void on_failed(gpointer self, const GError *error) {
  tw_show_error(((TwSlideShow *)self)->page, error);
}

static gpointer compute(TwJob *job, gpointer data, GError **error) {
  const Request *request = data;
  return tw_slide_compute(request->slide, request->is_chosen ? &request->spec : NULL,
                          tw_job_get_cancellable(job), error);
}

static void on_computed(gpointer owner, gpointer data, gboolean is_final) {
  TwSlideShow *self = owner;
  g_autoptr(TwSceneResult) result = data;
  self->show(self->page, result, ((const TwSlide *)self->deck->pdata[self->current])->idea);
}

static void go_to(TwSlideShow *self, int index) {
  Request *request = g_new0(Request, 1);
  self->current = index;
  request->deck = g_ptr_array_ref(self->deck);
  request->slide = self->deck->pdata[index];
  tw_signal_panel_show_slide(self->panel, request->slide);
  request->is_chosen = tw_signal_panel_get_spec(self->panel, &request->spec);
  if (request->spec.source)
    tw_source_ref(request->spec.source);
  tw_job_slot_run(self->computer, request);
  update(self);
}

gboolean tw_slide_show_turn(TwSlideShow *self, int slides) {
  if (self->current == NOT_SHOWING)
    return FALSE;
  gint64 index = (gint64)self->current + slides;
  if (index >= 0 && index < self->deck->len)
    go_to(self, index);
  return TRUE;
}

static void add_slide(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwSlideShow *self = data;
  const TwSceneResult *result = tw_scene_view_get_result(self->view);
  if (!result)
    return;
  TwSceneContext context = tw_scene_view_get_context(self->view);
  tw_signal_panel_add_slide(self->panel, self->deck, result->scene, &context);
  g_autofree char *message =
      g_strdup_printf(_("This is slide %u. Save the deck to keep it."), self->deck->len);
  tw_show_message(self->page, message);
  update(self);
}

static GBytes *render(const char *path, gpointer json, GError **error) {
  return g_bytes_ref(json);
}

static void save_deck(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwSlideShow *self = data;
  static const char *const extensions[] = {".json", NULL};
  tw_export(self->page, &(TwExport){.name = "deck",
                                    .extensions = extensions,
                                    .render = render,
                                    .data = tw_deck_to_json(self->deck),
                                    .free_data = (GDestroyNotify)g_bytes_unref});
}

static gpointer read_deck(TwJob *job, gpointer path, GError **error) {
  return tw_deck_load(path, error);
}

static void on_read(gpointer owner, gpointer deck, gboolean is_final) {
  TwSlideShow *self = owner;
  g_ptr_array_unref(self->deck);
  self->deck = deck;
  tw_clear_message(self->page);
  go_to(self, 0);
}

static void open_deck(GSimpleAction *action, GVariant *path, gpointer self) {
  tw_job_slot_run(((TwSlideShow *)self)->reader, g_variant_dup_bytestring(path, NULL));
}

static void on_deck_chosen(GtkWidget *page, const char *path) {
  gtk_widget_activate_action(page, "learn.open-deck", "^ay", path);
}

static void choose_deck(GSimpleAction *action, GVariant *parameter, gpointer self) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, "JSON");
  gtk_file_filter_add_suffix(filter, "json");
  tw_choose_file(((TwSlideShow *)self)->page, _("Open a Deck"), filter, on_deck_chosen);
}

static void close_deck(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwSlideShow *self = data;
  tw_job_slot_cancel(self->computer);
  g_ptr_array_unref(self->deck);
  self->deck = tw_deck_new();
  self->current = NOT_SHOWING;
  update(self);
}

TwSlideShow *tw_slide_show_new(GtkWidget *page, GActionMap *actions, TwSceneView *view,
                               TwSignalPanel *panel, GtkLabel *place, TwShowSlideFunc show) {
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
  static const GActionEntry entries[] = {
      {.name = "add-slide", .activate = add_slide},
      {.name = "save-deck", .activate = save_deck},
      {.name = "choose-deck", .activate = choose_deck},
      {.name = "open-deck", .activate = open_deck, .parameter_type = "ay"},
      {.name = "close-deck", .activate = close_deck},
  };
  TwSlideShow *self = g_new(TwSlideShow, 1);
  *self = (TwSlideShow){.page = page,
                        .actions = actions,
                        .view = view,
                        .panel = panel,
                        .place = place,
                        .show = show,
                        .reader = tw_job_slot_new(&reader, self),
                        .computer = tw_job_slot_new(&computer, self),
                        .deck = tw_deck_new(),
                        .current = NOT_SHOWING};
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
  update(self);
  return self;
}

void tw_slide_show_free(TwSlideShow *self) {
  tw_job_slot_free(self->reader);
  tw_job_slot_free(self->computer);
  g_ptr_array_unref(self->deck);
  g_free(self);
}
