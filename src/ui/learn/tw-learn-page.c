#include "ui/learn/tw-learn-page.h"

#include "document/tw-job.h"
#include "ui/learn/tw-bin-lesson.h"
#include "ui/learn/tw-control-row.h"
#include "ui/learn/tw-drawing-pad.h"
#include "ui/learn/tw-scene-export.h"
#include "ui/learn/tw-signal-choice.h"
#include "ui/tw-dialogs.h"
#include "ui/tw-page.h"
#include "ui/tw-player.h"

#include <glib/gi18n.h>

#define LONGEST_QUICK_FRAME 65536

/* Every scene of every lesson in order, each with its state as the student left it. */
typedef struct {
  guint lesson;
  const TwScene *scene;
  gpointer state;
} Stop;

struct _TwLearnPage {
  AdwBin parent;
  TwDocument *document;
  GSimpleActionGroup *actions;
  GArray *stops;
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

static Stop *stop_at(TwLearnPage *self, guint index) {
  return &g_array_index(self->stops, Stop, index);
}

static const TwScene *get_scene(TwLearnPage *self) {
  return stop_at(self, self->current)->scene;
}

static void set_action_state(TwLearnPage *self, const char *name, GVariant *state) {
  g_simple_action_set_state(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name)), state);
}

static gboolean get_recipe(TwLearnPage *self, TwRecipe *recipe) {
  return tw_signal_choice_get_recipe(&self->signal, tw_drawing_pad_get_points(self->pad), recipe);
}

/* Says where the figure does not, or not yet, show the signal that was chosen. */
static void update_signal_note(TwLearnPage *self) {
  const TwTake *take = tw_scene_view_get_take(self->view);
  gboolean is_busy = tw_scene_view_is_busy(self->view);
  TwRecipe chosen;
  gboolean is_chosen = get_recipe(self, &chosen);
  gtk_spinner_set_spinning(self->spinner, is_busy && chosen.size > LONGEST_QUICK_FRAME);
  if (is_busy || !take)
    return;

  g_autofree char *note = NULL;
  if (!is_chosen && tw_signal_choice_is(&self->signal, TW_RECIPE_FILE))
    note = g_strdup(_("No audio is open yet, so this is the lesson’s own signal."));
  else if (is_chosen && take->recipe.size != chosen.size)
    note = g_strdup_printf(_("This lesson takes N = %zu."), take->recipe.size);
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
  gtk_label_set_label(
      self->exercise,
      _(!context.is_preset && scene->own_exercise ? scene->own_exercise : scene->exercise));
  update_signal_note(self);
}

static void on_signal_changed(TwLearnPage *self) {
  TwRecipe recipe;
  tw_control_rows_update(self->signal_controls, &(TwSceneContext){.state = &self->signal}, 0,
                         G_MAXINT);
  gtk_widget_set_visible(self->drawing_box, tw_signal_choice_is(&self->signal, TW_RECIPE_DRAWING));
  tw_scene_view_set_recipe(self->view, get_recipe(self, &recipe) ? &recipe : NULL);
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
  const Stop *stop = stop_at(self, self->current = index);
  const TwScene *scene = stop->scene;
  set_action_state(self, "scene", g_variant_new_string(scene->name));
  gtk_drop_down_set_selected(self->lessons, stop->lesson);
  guint place = 0;
  for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->scene_buttons)); button;
       button = gtk_widget_get_next_sibling(button))
    gtk_widget_set_visible(button, stop_at(self, place++)->lesson == stop->lesson &&
                                       tw_lessons[stop->lesson]->scenes[1]);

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
  tw_scene_view_show(self->view, scene, stop->state);
}

static void on_lesson_chosen(TwLearnPage *self) {
  guint lesson = gtk_drop_down_get_selected(self->lessons);
  for (guint i = 0; i < self->stops->len && stop_at(self, self->current)->lesson != lesson; i++)
    if (stop_at(self, i)->lesson == lesson)
      go_to(self, i);
}

static void choose_scene(GSimpleAction *action, GVariant *name, gpointer data) {
  TwLearnPage *self = data;
  for (guint i = 0; i < self->stops->len; i++)
    if (g_str_equal(stop_at(self, i)->scene->name, g_variant_get_string(name, NULL)))
      go_to(self, i);
}

static void turn_page(GSimpleAction *action, GVariant *pages, gpointer data) {
  TwLearnPage *self = data;
  gint64 index = (gint64)self->current + g_variant_get_int32(pages);
  if (index >= 0 && index < self->stops->len)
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
  const Stop *stop = stop_at(self, self->current);
  memcpy(stop->state, stop->scene->initial_state, stop->scene->state_size);
  tw_scene_view_show(self->view, stop->scene, stop->state);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwLearnPage *self = data;
  tw_scene_export(self->view, _(tw_lessons[stop_at(self, self->current)->lesson]->title));
}

static gpointer make_sound(TwJob *job, gpointer request, GError **error) {
  const TwTake *take = request;
  return take->scene->make_sound(take->context.model);
}

static void play_sound(gpointer self, gpointer result, gboolean is_final) {
  g_autoptr(TwSource) sound = result;
  tw_player_play(TW_LEARN_PAGE(self)->player, sound, (TwSpan){0, tw_source_get_info(sound)->frames},
                 TW_CHANNEL_ALL);
}

static void hear(GSimpleAction *action, GVariant *parameter, gpointer data) {
  TwLearnPage *self = data;
  TwTake *take = tw_scene_view_get_take(self->view);
  if (take && take->scene->make_sound)
    tw_job_slot_run(self->sound_maker, tw_take_ref(take));
}

static gboolean stop_presenting(GtkWidget *self, GVariant *arguments, gpointer unused) {
  return gtk_widget_has_css_class(self, "presenting") &&
         gtk_widget_activate_action(self, "win.present", NULL);
}

static void on_mapped(TwLearnPage *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void clear_stop(gpointer stop) {
  g_free(((Stop *)stop)->state);
}

static void list_lessons(TwLearnPage *self) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  self->stops = g_array_new(FALSE, FALSE, sizeof(Stop));
  g_array_set_clear_func(self->stops, clear_stop);
  for (guint lesson = 0; tw_lessons[lesson]; lesson++) {
    gtk_string_list_take(titles,
                         g_strdup_printf("%u. %s", lesson + 1, _(tw_lessons[lesson]->title)));
    for (const TwScene *const *scene = tw_lessons[lesson]->scenes; *scene; scene++) {
      Stop stop = {lesson, *scene, g_memdup2((*scene)->initial_state, (*scene)->state_size)};
      g_array_append_val(self->stops, stop);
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
  g_clear_pointer(&self->stops, g_array_unref);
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
  static const TwJobClass sound_maker = {make_sound, (GDestroyNotify)tw_take_unref,
                                         (GDestroyNotify)tw_source_unref, .deliver = play_sound};
  static const GActionEntry actions[] = {
      {"scene", .parameter_type = "s", .state = "''", .change_state = choose_scene},
      {"turn-page", turn_page, .parameter_type = "i"},
      {"play", .state = "false", .change_state = set_playing},
      {"step", step, .parameter_type = "i"},
      {"set", set_control, .parameter_type = "(sd)"},
      {"set-signal", set_signal, .parameter_type = "(sd)"},
      {"reset", .activate = reset},
      {"hear", .activate = hear},
      {"export", .activate = export_figure},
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
  tw_signal_choice_take_frame(&self->signal, &settings, frame_start, channel);
  for (guint i = 0; stop_at(self, i)->lesson == 0; i++)
    tw_bin_lesson_explain(stop_at(self, i)->state, &settings, bin);
  on_signal_changed(self);
  go_to(self, 0);
}

void tw_learn_page_set_presenting(TwLearnPage *self, gboolean is_presenting) {
  (is_presenting ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self),
                                                                           "presenting");
  adw_flap_set_locked(self->flap, is_presenting);
  adw_flap_set_reveal_flap(self->flap, !is_presenting && !adw_flap_get_folded(self->flap));

  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}
