#include "ui/learn/tw-learn-page.h"

#include "learn/lessons/bin/tw-bin-lesson.h"
#include "learn/tw-course.h"
#include "ui/learn/tw-control-row.h"
#include "ui/learn/tw-course-bar.h"
#include "ui/learn/tw-exercise-card.h"
#include "ui/learn/tw-idea-card.h"
#include "ui/learn/tw-progress.h"
#include "ui/learn/tw-released-actions.h"
#include "ui/learn/tw-scene-export.h"
#include "ui/learn/tw-scene-sound.h"
#include "ui/learn/tw-signal-panel.h"
#include "ui/learn/tw-slide-show.h"
#include "ui/tw-page.h"

#include <glib/gi18n.h>

#define MAX_SIZE_WITHOUT_SPINNER 65536
#define LAST_IDEA G_MAXINT

struct _TwLearnPage {
  AdwBin parent;
  TwDocument *document;
  GSimpleActionGroup *actions;
  TwReleasedActions *window_actions;
  GArray *course;
  guint current;
  TwSceneSound *sound;
  TwSlideShow *slide_show;

  GMenuModel *export_menu;
  AdwFlap *flap;
  TwCourseBar *bar;
  GtkBox *timeline, *controls;
  TwIdeaCard *idea_card;
  TwExerciseCard *card;
  GtkWidget *timeline_bar, *play_button, *reset_button, *hear_button, *race_button, *ladder_button;
  TwSceneView *view;
  TwSignalPanel *signal_panel;
};

static GActionGroup *get_actions(TwPage *page) {
  return G_ACTION_GROUP(TW_LEARN_PAGE(page)->window_actions);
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

static TwCoursePart *part_at(TwLearnPage *self, guint index) {
  return &g_array_index(self->course, TwCoursePart, index);
}

static const TwScene *get_scene(TwLearnPage *self) {
  return part_at(self, self->current)->scene;
}

static gboolean to_play_icon(GBinding *binding, const GValue *playing, GValue *icon,
                             gpointer data) {
  g_value_set_static_string(icon, g_value_get_boolean(playing) ? "media-playback-pause-symbolic"
                                                               : "media-playback-start-symbolic");
  return TRUE;
}

static gboolean shows_preset(TwLearnPage *self) {
  return tw_scene_view_get_context(self->view).is_preset || get_scene(self)->ignores_choice;
}

static void on_view_changed(TwLearnPage *self) {
  TwSceneContext context = tw_scene_view_get_context(self->view);
  tw_control_rows_update(self->timeline, &context, 0, 1);
  tw_control_rows_update(self->controls, &context, 1, G_MAXINT);
  tw_exercise_card_set_preset(self->card, shows_preset(self));

  const TwSceneResult *result = tw_scene_view_get_result(self->view);
  gboolean is_busy = tw_scene_view_is_busy(self->view);
  TwSignalSpec chosen;
  tw_signal_panel_get_spec(self->signal_panel, &chosen);
  tw_course_bar_set_busy(self->bar, is_busy && chosen.size > MAX_SIZE_WITHOUT_SPINNER);
  if (result)
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->race_button), "x",
                                     (gint64)result->spec.size);
  if (result && !is_busy)
    tw_signal_panel_update_note(self->signal_panel, result);
}

static void on_signal_changed(TwLearnPage *self) {
  TwSignalSpec spec;
  gboolean is_chosen = tw_signal_panel_get_spec(self->signal_panel, &spec);
  tw_scene_view_set_signal_spec(self->view, is_chosen ? &spec : NULL);
}

static gboolean shows_full_screen(TwLearnPage *self) {
  return gtk_widget_has_css_class(GTK_WIDGET(self), "presenting");
}

/* The focus must not vanish with a control, or the page's keys would stop working. */
static void take_focus_from(TwLearnPage *self, gpointer widget) {
  if (gtk_widget_get_focus_child(widget))
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static const char *get_onward_label(TwLearnPage *self) {
  if (tw_slide_show_is_on(self->slide_show))
    return tw_slide_show_can_turn(self->slide_show, 1) ? _("Next Slide") : NULL;
  return self->current + 1 < self->course->len ? _("Next Part") : NULL;
}

/* The controls and the exercise come with the last idea, when the figure is whole. */
static void show_idea(TwLearnPage *self, int idea) {
  TwCoursePart *part = part_at(self, self->current);
  int count = tw_scene_count_ideas(part->scene);
  part->idea = CLAMP(idea, 1, count);
  gboolean is_whole = part->idea == count;
  tw_idea_card_show(self->idea_card, part->scene, part->idea,
                    self->current > 0 || tw_slide_show_can_turn(self->slide_show, -1),
                    get_onward_label(self));

  if (!is_whole) {
    take_focus_from(self, self->controls);
    take_focus_from(self, self->card);
    take_focus_from(self, self->signal_panel);
  }
  gboolean has_timeline = part->idea >= part->scene->timeline_idea;
  if (!has_timeline)
    take_focus_from(self, self->timeline_bar);
  for (GtkWidget *child = gtk_widget_get_first_child(self->timeline_bar);
       child != self->reset_button; child = gtk_widget_get_next_sibling(child))
    gtk_widget_set_sensitive(child, has_timeline);
  gtk_widget_set_visible(GTK_WIDGET(self->controls), is_whole && part->scene->controls[1]);
  gtk_widget_set_visible(GTK_WIDGET(self->card), is_whole);
  gtk_widget_set_visible(GTK_WIDGET(self->signal_panel), is_whole && !part->scene->ignores_choice);
  gtk_widget_set_visible(self->race_button, is_whole && part->scene->races);
  gtk_widget_set_visible(self->ladder_button, is_whole && part->scene->shows_ladder);
  tw_scene_view_set_idea(self->view, is_whole ? 0 : part->idea);
}

static void show_whole_figure(TwLearnPage *self) {
  if (tw_scene_view_get_context(self->view).idea)
    show_idea(self, LAST_IDEA);
}

/* Moves the controls as the way from that idea to the one on show asks. */
static void follow_cues(TwLearnPage *self, int from) {
  const TwCoursePart *part = part_at(self, self->current);
  g_autoptr(GArray) settings = tw_scene_list_cues(part->scene, from, part->idea);
  for (guint i = 0; i < settings->len && shows_preset(self); i++) {
    const TwSetting *setting = &g_array_index(settings, TwSetting, i);
    tw_scene_view_set_control(self->view, tw_controls_find(part->scene->controls, setting->control),
                              setting->value);
  }
}

static void on_solved(TwLearnPage *self) {
  tw_progress_add(get_scene(self)->name);
}

static void reset_progress(GSimpleAction *action, GVariant *parameter, gpointer self) {
  tw_course_bar_reset_progress(TW_LEARN_PAGE(self)->bar);
}

static void show_state(TwLearnPage *self, gconstpointer state) {
  const TwCoursePart *part = part_at(self, self->current);
  memcpy(part->state, state, part->scene->state_size);
  tw_scene_view_show(self->view, part->scene, part->state);
}

static void go_to(TwLearnPage *self, guint index, int idea) {
  const TwCoursePart *part = part_at(self, index);
  self->current = index;
  const TwScene *scene = part->scene;
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), "scene");
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(scene->name));
  if (tw_course_bar_has_part_focus(self->bar))
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
  tw_course_bar_show_lesson(self->bar, part->lesson);
  tw_exercise_card_show(self->card, scene, part->state);

  gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(scene->title), -1);
  gtk_widget_set_visible(self->hear_button, scene->make_sound != NULL);
  gtk_button_set_label(GTK_BUTTON(self->hear_button), _(scene->sound_label ?: N_("Hear It")));

  take_focus_from(self, self->controls);
  take_focus_from(self, self->timeline);
  tw_control_rows_fill(self->timeline, scene->controls, "learn.set");
  tw_control_rows_fill(self->controls, scene->controls, "learn.set");
  tw_scene_view_show(self->view, scene, part->state);
  tw_signal_panel_hide_size(self->signal_panel, tw_controls_find(scene->controls, "size") != NULL);
  show_idea(self, idea);
}

/* As the student left it, but an audience sees the whole figure. */
static void return_to(TwLearnPage *self, guint index) {
  go_to(self, index, shows_full_screen(self) ? LAST_IDEA : part_at(self, index)->idea);
}

static void choose_scene(GSimpleAction *action, GVariant *name, gpointer data) {
  TwLearnPage *self = data;
  guint index = tw_course_find(self->course, g_variant_get_string(name, NULL));
  if (index < self->course->len)
    return_to(self, index);
}

static void on_deck_changed(TwLearnPage *self) {
  show_idea(self, part_at(self, self->current)->idea);
}

static void show_slide(TwLearnPage *self, const TwSceneResult *result, int idea) {
  go_to(self, tw_course_find(self->course, result->scene->name), idea ?: LAST_IDEA);
  show_state(self, result->context.state);
}

static void turn_page(GSimpleAction *action, GVariant *pages, gpointer data) {
  TwLearnPage *self = data;
  if (tw_slide_show_turn(self->slide_show, g_variant_get_int32(pages)))
    return;
  gint64 index = (gint64)self->current + g_variant_get_int32(pages);
  if (index >= 0 && index < self->course->len)
    return_to(self, index);
}

/* Goes on to the next part after the last idea, and back to the part before from the first. */
static void build(GSimpleAction *action, GVariant *ideas, gpointer data) {
  TwLearnPage *self = data;
  const TwCoursePart *part = part_at(self, self->current);
  int count = tw_scene_count_ideas(part->scene),
      change = CLAMP(g_variant_get_int32(ideas), -count, count);
  gboolean leaves = change > 0 ? part->idea == count : change < 0 && part->idea == 1;
  if (leaves && tw_slide_show_turn(self->slide_show, change > 0 ? 1 : -1))
    return;
  guint next = self->current + (change > 0 ? 1 : -1);
  if (leaves && next < self->course->len) {
    TwCoursePart *other = part_at(self, next);
    tw_course_part_skip_to(other, change > 0 ? 1 : tw_scene_count_ideas(other->scene));
    go_to(self, next, other->idea);
  } else {
    int from = part->idea;
    show_idea(self, from + change);
    follow_cues(self, from);
  }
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
  if (!control)
    return;
  /* Only the timeline is on show before the figure is whole. */
  TwSceneContext context = tw_scene_view_get_context(self->view);
  TwControl timeline;
  if (context.idea && control != tw_scene_find_timeline(get_scene(self), &context, &timeline))
    show_whole_figure(self);
  tw_scene_view_set_control(self->view, control, value);
}

static void set_signal(GSimpleAction *action, GVariant *change, gpointer data) {
  TwLearnPage *self = data;
  double value = 0;
  const TwControl *control = read_change(tw_signal_controls, change, &value);
  if (control)
    tw_signal_panel_set_control(self->signal_panel, control, value);
}

static void reset(GSimpleAction *action, GVariant *parameter, gpointer self) {
  show_state(self, get_scene(self)->initial_state);
  if (tw_scene_view_get_context(TW_LEARN_PAGE(self)->view).idea)
    follow_cues(self, 1);
}

static gboolean stop_presenting(GtkWidget *self, GVariant *arguments, gpointer unused) {
  return shows_full_screen(TW_LEARN_PAGE(self)) &&
         gtk_widget_activate_action(self, "win.present", NULL);
}

static void on_mapped(TwLearnPage *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void dispose(GObject *object) {
  TwLearnPage *self = TW_LEARN_PAGE(object);
  g_clear_pointer(&self->sound, tw_scene_sound_free);
  if (self->slide_show)
    g_object_run_dispose(G_OBJECT(self->slide_show));
  g_clear_object(&self->slide_show);
  gtk_widget_dispose_template(GTK_WIDGET(self), TW_TYPE_LEARN_PAGE);
  G_OBJECT_CLASS(tw_learn_page_parent_class)->dispose(object);
  g_clear_object(&self->window_actions);
  g_clear_object(&self->actions);
  g_clear_object(&self->document);
  g_clear_pointer(&self->course, g_array_unref);
}

static void tw_learn_page_class_init(TwLearnPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(TW_TYPE_COURSE_BAR);
  g_type_ensure(TW_TYPE_EXERCISE_CARD);
  g_type_ensure(TW_TYPE_IDEA_CARD);
  g_type_ensure(TW_TYPE_SCENE_VIEW);
  g_type_ensure(TW_TYPE_SIGNAL_PANEL);
  gtk_widget_class_set_css_name(widget_class, "learn");
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, stop_presenting, NULL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/learn/tw-learn-page.ui");
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, export_menu);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, flap);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, bar);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, timeline);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, controls);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, idea_card);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, card);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, timeline_bar);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, reset_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, hear_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, race_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, ladder_button);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, view);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, signal_panel);
  gtk_widget_class_bind_template_child(widget_class, TwLearnPage, play_button);
  gtk_widget_class_bind_template_callback(widget_class, on_signal_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_solved);
  gtk_widget_class_bind_template_callback(widget_class, show_state);
}

static void tw_learn_page_init(TwLearnPage *self) {
  static const GActionEntry actions[] = {
      {.name = "scene", .parameter_type = "s", .state = "''", .change_state = choose_scene},
      {.name = "turn-page", .activate = turn_page, .parameter_type = "i"},
      {.name = "build", .activate = build, .parameter_type = "i"},
      {.name = "step", .activate = step, .parameter_type = "i"},
      {.name = "set", .activate = set_control, .parameter_type = "(sd)"},
      {.name = "set-signal", .activate = set_signal, .parameter_type = "(sd)"},
      {.name = "reset", .activate = reset},
      {.name = "reset-progress", .activate = reset_progress},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  tw_add_property_action(G_ACTION_MAP(self->actions), "sidebar", self->flap, "reveal-flap");
  tw_add_property_action(G_ACTION_MAP(self->actions), "play", self->view, "playing");
  g_object_bind_property_full(self->view, "playing", self->play_button, "icon-name",
                              G_BINDING_SYNC_CREATE, to_play_icon, NULL, NULL, NULL);
  tw_scene_export_add_actions(G_ACTION_MAP(self->actions), self->view);
  self->sound = tw_scene_sound_new(G_ACTION_MAP(self->actions), self->view);
  self->slide_show = tw_slide_show_new(G_ACTION_MAP(self->actions), self->view, self->signal_panel,
                                       tw_course_bar_get_slide_place(self->bar));
  self->course = tw_course_new();

  g_signal_connect_swapped(self->slide_show, "slide-ready", G_CALLBACK(show_slide), self);
  g_signal_connect_swapped(self->slide_show, "changed", G_CALLBACK(on_deck_changed), self);
  g_signal_connect_object(self->view, "changed", G_CALLBACK(on_view_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(on_mapped), NULL);
  /* The page's own buttons and keys act on the part on show, whoever works them. */
  gtk_widget_insert_action_group(GTK_WIDGET(self), "learn", G_ACTION_GROUP(self->actions));
  self->window_actions = tw_released_actions_new(self->actions, self->view);
  g_signal_connect_object(self->window_actions, "needs-whole-figure", G_CALLBACK(show_whole_figure),
                          self, G_CONNECT_SWAPPED);
  go_to(self, 0, 1);
}

GtkWidget *tw_learn_page_new(TwDocument *document) {
  TwLearnPage *self = g_object_new(TW_TYPE_LEARN_PAGE, NULL);
  self->document = g_object_ref(document);
  tw_signal_panel_follow(self->signal_panel, document);
  return GTK_WIDGET(self);
}

void tw_learn_page_explain_bin(TwLearnPage *self, gint64 frame_start, int channel, size_t bin) {
  TwSettings settings = *tw_document_get_settings(self->document);
  if (!tw_signal_panel_has_source(self->signal_panel))
    return;
  /* The selection has no say in the frame under a playhead. */
  if (tw_document_get_playhead(self->document) >= 0) {
    settings.start = settings.duration = 0;
    settings.is_whole = FALSE;
  }
  guint first = tw_course_find(self->course, tw_bin_lesson.scenes[0]->name);
  for (guint i = 0; tw_bin_lesson.scenes[i]; i++)
    tw_bin_lesson_explain(part_at(self, first + i)->state, &settings, bin);
  tw_signal_panel_set_frame(self->signal_panel, &settings, frame_start, channel);
  go_to(self, first, LAST_IDEA);
}

void tw_learn_page_set_presenting(TwLearnPage *self, gboolean is_presenting) {
  if (is_presenting)
    gtk_widget_add_css_class(GTK_WIDGET(self), "presenting");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "presenting");
  gboolean is_shown = gtk_widget_get_child_visible(GTK_WIDGET(self));
  /* A slide stays as far built up as the lecturer left it. */
  if (is_presenting && is_shown && !tw_slide_show_is_on(self->slide_show))
    show_whole_figure(self);
  adw_flap_set_locked(self->flap, is_presenting);
  adw_flap_set_reveal_flap(self->flap, !is_presenting && !adw_flap_get_folded(self->flap));

  if (is_shown) /* a hidden page would swallow the keys */
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}
