#include "ui/learn/tw-learn-page.h"

#include "document/tw-job.h"
#include "learn/lessons/bin/tw-bin-lesson.h"
#include "learn/tw-signal-choice.h"
#include "ui/learn/tw-control-row.h"
#include "ui/learn/tw-drawing-pad.h"
#include "ui/learn/tw-scene-export.h"
#include "ui/tw-page.h"
#include "ui/tw-player.h"
#include "ui/widgets/tw-messages.h"

#include <glib/gi18n.h>

#define MAX_SIZE_WITHOUT_SPINNER 65536

/* A scene, with its state as the student left it. */
typedef struct {
  guint lesson;
  const TwScene *scene;
  gpointer state;
} SceneEntry;

struct _TwLearnPage {
  AdwBin parent;
  TwDocument *document;
  GSimpleActionGroup *actions;
  GArray *scenes; /* of SceneEntry, for all lessons in order */
  guint current;
  TwSignalChoice signal;
  TwPlayer *player;
  TwJobSlot *sound_maker;

  GMenuModel *export_menu;
  AdwFlap *flap;
  GtkDropDown *lessons;
  GtkBox *scene_buttons, *timeline, *controls, *signal_controls;
  GtkLabel *title, *text, *exercise, *signal_note;
  GtkButton *play_button;
  GtkSpinner *spinner;
  GtkWidget *hear_button, *race_button, *drawing_box;
  TwSceneView *view;
  TwDrawingPad *pad;
};

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_LEARN_PAGE(page)->actions);
}

static GMenuModel *get_export_menu(TwPage *page) {
  return TW_LEARN_PAGE(page)->export_menu;
}

static void page_init(TwPageInterface *iface) {
  iface->get_actions = get_actions;
  iface->get_export_menu = get_export_menu;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TwLearnPage, tw_learn_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(TW_TYPE_PAGE, page_init))

static SceneEntry *entry_at(TwLearnPage *self, guint index) {
  return &g_array_index(self->scenes, SceneEntry, index);
}

static const TwScene *get_scene(TwLearnPage *self) {
  return entry_at(self, self->current)->scene;
}

static void set_action_state(TwLearnPage *self, const char *name, GVariant *state) {
  g_simple_action_set_state(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name)), state);
}

static gboolean get_signal_spec(TwLearnPage *self, TwSignalSpec *spec) {
  return tw_signal_choice_get_spec(&self->signal, tw_drawing_pad_get_points(self->pad), spec);
}

/* Says where the figure does not, or not yet, show the signal that was chosen. */
static void update_signal_note(TwLearnPage *self) {
  const TwSceneResult *result = tw_scene_view_get_result(self->view);
  gboolean is_busy = tw_scene_view_is_busy(self->view);
  TwSignalSpec chosen;
  gboolean is_chosen = get_signal_spec(self, &chosen);
  gtk_spinner_set_spinning(self->spinner, is_busy && chosen.size > MAX_SIZE_WITHOUT_SPINNER);
  if (is_busy || !result)
    return;

  g_autofree char *note = NULL;
  if (!is_chosen && tw_signal_choice_is(&self->signal, TW_SIGNAL_FROM_FILE))
    note = g_strdup(_("No audio is open yet, so this is the lesson’s own signal."));
  else if (is_chosen && result->spec.size != chosen.size)
    note = g_strdup_printf(_("This lesson takes N = %zu."), result->spec.size);
  gtk_label_set_label(self->signal_note, note ?: "");
  gtk_widget_set_visible(GTK_WIDGET(self->signal_note), note != NULL);
}

static void on_view_changed(TwLearnPage *self) {
  TwSceneContext context = tw_scene_view_get_context(self->view);
  gboolean is_playing = tw_scene_view_is_playing(self->view);
  tw_control_rows_update(self->timeline, &context, 0, 1);
  tw_control_rows_update(self->controls, &context, 1, G_MAXINT);
  set_action_state(self, "play", g_variant_new_boolean(is_playing));
  gtk_button_set_icon_name(self->play_button, is_playing ? "media-playback-pause-symbolic"
                                                         : "media-playback-start-symbolic");
  const TwScene *scene = get_scene(self);
  gtk_label_set_label(self->exercise, _(!context.is_preset && scene->chosen_signal_exercise
                                            ? scene->chosen_signal_exercise
                                            : scene->exercise));
  update_signal_note(self);
}

static void on_signal_changed(TwLearnPage *self) {
  TwSignalSpec spec;
  tw_control_rows_update(self->signal_controls, &(TwSceneContext){.state = &self->signal}, 0,
                         G_MAXINT);
  gtk_widget_set_visible(self->drawing_box,
                         tw_signal_choice_is(&self->signal, TW_SIGNAL_FROM_DRAWING));
  tw_scene_view_set_signal_spec(self->view, get_signal_spec(self, &spec) ? &spec : NULL);
}

static void on_source_changed(TwLearnPage *self) {
  if (tw_document_get_source(self->document))
    tw_signal_choice_set_source(&self->signal, tw_document_get_source(self->document));
  tw_control_rows_fill(self->signal_controls, tw_signal_controls, "learn.set-signal");
  on_signal_changed(self);
}

static void on_playhead_moved(TwLearnPage *self) {
  gint64 playhead = tw_document_get_playhead(self->document);
  if (playhead >= 0 && self->signal.source && !gtk_widget_get_mapped(GTK_WIDGET(self))) {
    tw_signal_choice_move_to(&self->signal, playhead);
    on_signal_changed(self);
  }
}

static void go_to(TwLearnPage *self, guint index) {
  const SceneEntry *entry = entry_at(self, index);
  self->current = index;
  const TwScene *scene = entry->scene;
  set_action_state(self, "scene", g_variant_new_string(scene->name));
  gtk_drop_down_set_selected(self->lessons, entry->lesson);
  guint place = 0;
  for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->scene_buttons)); button;
       button = gtk_widget_get_next_sibling(button))
    gtk_widget_set_visible(button, entry_at(self, place++)->lesson == entry->lesson &&
                                       tw_lessons[entry->lesson]->scenes[1]);

  gtk_label_set_text(self->title, _(scene->title));
  gtk_label_set_text(self->text, _(scene->text));

  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(scene->title), -1);
  gtk_widget_set_visible(self->hear_button, scene->make_sound != NULL);
  gtk_widget_set_visible(self->race_button, scene->race_size > 0);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->race_button), "x",
                                   (gint64)scene->race_size);

  /* The focus must not vanish with a control, or the page's keys would stop working. */
  if (gtk_widget_get_focus_child(GTK_WIDGET(self->controls)) ||
      gtk_widget_get_focus_child(GTK_WIDGET(self->timeline)) ||
      gtk_widget_get_focus_child(GTK_WIDGET(self->scene_buttons)))
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
  tw_control_rows_fill(self->timeline, scene->controls, "learn.set");
  tw_control_rows_fill(self->controls, scene->controls, "learn.set");
  tw_scene_view_show(self->view, scene, entry->state);
}

static void on_lesson_chosen(TwLearnPage *self) {
  guint lesson = gtk_drop_down_get_selected(self->lessons);
  for (guint i = 0; i < self->scenes->len && entry_at(self, self->current)->lesson != lesson; i++)
    if (entry_at(self, i)->lesson == lesson)
      go_to(self, i);
}

/* Returns the number of scenes if none has that name. */
static guint find_scene(TwLearnPage *self, const char *name) {
  guint index = 0;
  while (index < self->scenes->len && !g_str_equal(entry_at(self, index)->scene->name, name))
    index++;
  return index;
}

static void choose_scene(GSimpleAction *action, GVariant *name, gpointer data) {
  TwLearnPage *self = data;
  guint index = find_scene(self, g_variant_get_string(name, NULL));
  if (index < self->scenes->len)
    go_to(self, index);
}

static void turn_page(GSimpleAction *action, GVariant *pages, gpointer data) {
  TwLearnPage *self = data;
  gint64 index = (gint64)self->current + g_variant_get_int32(pages);
  if (index >= 0 && index < self->scenes->len)
    go_to(self, index);
}

static void set_playing(GSimpleAction *action, GVariant *is_playing, gpointer self) {
  tw_scene_view_set_playing(TW_LEARN_PAGE(self)->view, g_variant_get_boolean(is_playing));
}

static void step(GSimpleAction *action, GVariant *steps, gpointer self) {
  tw_scene_view_step(TW_LEARN_PAGE(self)->view, g_variant_get_int32(steps));
}

static const TwControl *read_change(const TwControl *const *controls, GVariant *change,
                                    double *value) {
  const char *name = NULL;
  g_variant_get(change, "(&sd)", &name, value);
  return isnan(*value) ? NULL : tw_controls_find(controls, name);
}

static void set_control(GSimpleAction *action, GVariant *change, gpointer data) {
  TwLearnPage *self = data;
  double value = 0;
  const TwControl *control = read_change(get_scene(self)->controls, change, &value);
  if (control)
    tw_scene_view_set_control(self->view, control, value);
}

static void set_signal(GSimpleAction *action, GVariant *change, gpointer data) {
  TwLearnPage *self = data;
  double value = 0;
  const TwControl *control = read_change(tw_signal_controls, change, &value);
  if (control) {
    tw_signal_choice_set(&self->signal, control, value);
    on_signal_changed(self);
  }
}

static void reset(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwLearnPage *self = data;
  const SceneEntry *entry = entry_at(self, self->current);
  memcpy(entry->state, entry->scene->initial_state, entry->scene->state_size);
  tw_scene_view_show(self->view, entry->scene, entry->state);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwLearnPage *self = data;
  tw_scene_export(self->view, _(tw_lessons[entry_at(self, self->current)->lesson]->title));
}

static gpointer make_sound(TwJob *job, gpointer request, GError **error) {
  const TwSceneResult *result = request;
  return result->scene->make_sound(result->context.model);
}

static void play_sound(gpointer self, gpointer result, gboolean is_final) {
  g_autoptr(TwSource) sound = result;
  tw_player_play(TW_LEARN_PAGE(self)->player, sound, (TwSpan){0, tw_source_get_info(sound)->frames},
                 TW_CHANNEL_ALL);
}

static void hear(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwLearnPage *self = data;
  TwSceneResult *result = tw_scene_view_get_result(self->view);
  if (result && result->scene->make_sound)
    tw_job_slot_run(self->sound_maker, tw_scene_result_ref(result));
}

static gboolean stop_presenting(GtkWidget *self, GVariant *arguments, gpointer unused) {
  return gtk_widget_has_css_class(self, "presenting") &&
         gtk_widget_activate_action(self, "win.present", NULL);
}

static void on_mapped(TwLearnPage *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void clear_entry(gpointer entry) {
  g_free(((SceneEntry *)entry)->state);
}

static void list_lessons(TwLearnPage *self) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  self->scenes = g_array_new(FALSE, FALSE, sizeof(SceneEntry));
  g_array_set_clear_func(self->scenes, clear_entry);
  for (guint lesson = 0; tw_lessons[lesson]; lesson++) {
    gtk_string_list_take(titles,
                         g_strdup_printf("%u. %s", lesson + 1, _(tw_lessons[lesson]->title)));
    for (const TwScene *const *scene = tw_lessons[lesson]->scenes; *scene; scene++) {
      SceneEntry entry = {.lesson = lesson,
                          .scene = *scene,
                          .state = g_memdup2((*scene)->initial_state, (*scene)->state_size)};
      g_array_append_val(self->scenes, entry);
      GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _((*scene)->title), "ellipsize",
                                      PANGO_ELLIPSIZE_END, NULL);
      gtk_box_append(self->scene_buttons,
                     g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", label, "focus-on-click", FALSE,
                                  "action-target", g_variant_new_string((*scene)->name),
                                  "action-name", "learn.scene", NULL));
    }
  }
  gtk_drop_down_set_model(self->lessons, G_LIST_MODEL(titles));
}

static void dispose(GObject *object) {
  TwLearnPage *self = TW_LEARN_PAGE(object);
  g_clear_pointer(&self->sound_maker, tw_job_slot_free);
  g_clear_object(&self->player);
  gtk_widget_dispose_template(GTK_WIDGET(self), TW_TYPE_LEARN_PAGE);
  G_OBJECT_CLASS(tw_learn_page_parent_class)->dispose(object);
  g_clear_object(&self->actions);
  g_clear_object(&self->document);
  g_clear_pointer(&self->scenes, g_array_unref);
  tw_signal_choice_clear(&self->signal);
}

static void tw_learn_page_class_init(TwLearnPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_SCENE_VIEW);
  g_type_ensure(TW_TYPE_DRAWING_PAD);
  gtk_widget_class_set_css_name(widget_class, "learn");
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, stop_presenting, NULL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/learn/tw-learn-page.ui");
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, export_menu);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, flap);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, lessons);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, scene_buttons);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, timeline);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, controls);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, signal_controls);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, title);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, text);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, exercise);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, signal_note);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, play_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, spinner);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, hear_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, race_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, drawing_box);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, view);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, pad);
}

static void tw_learn_page_init(TwLearnPage *self) {
  static const TwJobClass sound_maker = {
      .run = make_sound,
      .free_request = (GDestroyNotify)tw_scene_result_unref,
      .free_result = (GDestroyNotify)tw_source_unref,
      .deliver = play_sound,
  };
  static const GActionEntry actions[] = {
      {.name = "scene", .parameter_type = "s", .state = "''", .change_state = choose_scene},
      {.name = "turn-page", .activate = turn_page, .parameter_type = "i"},
      {.name = "play", .state = "false", .change_state = set_playing},
      {.name = "step", .activate = step, .parameter_type = "i"},
      {.name = "set", .activate = set_control, .parameter_type = "(sd)"},
      {.name = "set-signal", .activate = set_signal, .parameter_type = "(sd)"},
      {.name = "reset", .activate = reset},
      {.name = "hear", .activate = hear},
      {.name = "export", .activate = export_figure},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  tw_add_property_action(G_ACTION_MAP(self->actions), "sidebar", self->flap, "reveal-flap");
  self->sound_maker = tw_job_slot_new(&sound_maker, self);
  self->player = tw_player_new();
  tw_signal_choice_init(&self->signal);
  list_lessons(self);

  g_signal_connect_object(self->player, "failed", G_CALLBACK(tw_show_error), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->view, "changed", G_CALLBACK(on_view_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->pad, "changed", G_CALLBACK(on_signal_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->lessons, "notify::selected", G_CALLBACK(on_lesson_chosen), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(on_mapped), NULL);
  go_to(self, 0);
}

GtkWidget *tw_learn_page_new(TwDocument *document) {
  TwLearnPage *self = g_object_new(TW_TYPE_LEARN_PAGE, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "source-changed", G_CALLBACK(on_source_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "playhead-moved", G_CALLBACK(on_playhead_moved), self,
                          G_CONNECT_SWAPPED);
  on_source_changed(self);
  return GTK_WIDGET(self);
}

void tw_learn_page_explain_bin(TwLearnPage *self, gint64 frame_start, int channel, size_t bin) {
  TwSettings settings = *tw_document_get_settings(self->document);
  if (!self->signal.source)
    return;
  /* The selection does not cut short the frame under a playhead. */
  if (tw_document_get_playhead(self->document) >= 0)
    settings.start = settings.duration = 0;
  tw_signal_choice_set_frame(&self->signal, &settings, frame_start, channel);
  guint first = find_scene(self, tw_bin_lesson.scenes[0]->name);
  for (guint i = 0; tw_bin_lesson.scenes[i]; i++)
    tw_bin_lesson_explain(entry_at(self, first + i)->state, &settings, bin);
  on_signal_changed(self);
  go_to(self, first);
}

void tw_learn_page_set_presenting(TwLearnPage *self, gboolean is_presenting) {
  if (is_presenting)
    gtk_widget_add_css_class(GTK_WIDGET(self), "presenting");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "presenting");
  adw_flap_set_locked(self->flap, is_presenting);
  adw_flap_set_reveal_flap(self->flap, !is_presenting && !adw_flap_get_folded(self->flap));

  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}
