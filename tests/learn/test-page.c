#include "document/tw-job.h"
#include "document/tw-store.h"
#include "ui/learn/tw-progress.h"
#include "ui/learn/tw-scene-view.h"
#include "ui/learn/tw-signal-panel.h"
#include "ui/tw-driver.h"

#define PATIENCE_SECONDS 30

typedef struct {
  GtkWidget *window;
  TwSceneView *view;
} Fixture;

static void act(Fixture *fixture, const char *detailed_action) {
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;
  g_assert_true(g_action_parse_detailed_name(detailed_action, &name, &target, NULL));
  g_assert_true(gtk_widget_activate_action_variant(fixture->window, name, target));
  tw_driver_await(!fixture->view || !tw_scene_view_is_busy(fixture->view));
}

static gboolean says(Fixture *fixture, const char *words) {
  TwSceneContext context = tw_scene_view_get_context(fixture->view);
  g_autofree char *description = tw_scene_view_get_result(fixture->view)->scene->describe(&context);
  return strstr(description, words) != NULL;
}

static double get_timeline(Fixture *fixture) {
  TwSceneContext context = tw_scene_view_get_context(fixture->view);
  TwControl timeline;
  tw_scene_find_timeline(tw_scene_view_get_result(fixture->view)->scene, &context, &timeline);
  return tw_control_get(&timeline, context.state);
}

static gboolean is_playing(Fixture *fixture) {
  gboolean value = FALSE;
  g_object_get(fixture->view, "playing", &value, NULL);
  return value;
}

static void type_into(Fixture *fixture, const char *name, const char *text) {
  GtkEditable *entry = tw_driver_find_of_type(fixture->window, GTK_TYPE_ENTRY, name);
  gtk_editable_set_text(entry, text);
  g_signal_emit_by_name(entry, "activate");
  tw_driver_await(!tw_scene_view_is_busy(fixture->view));
}

static void set_up(Fixture *fixture, gconstpointer unused) {
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  fixture->window = GTK_WIDGET(tw_main_window_new(NULL, &tw_default_settings));
  act(fixture, "win.page::learn");
  gtk_window_present(GTK_WINDOW(fixture->window));
  tw_driver_await((fixture->view = tw_driver_find_of_type(fixture->window, TW_TYPE_SCENE_VIEW,
                                                          "TwSceneView")) &&
                  tw_scene_view_get_result(fixture->view));
}

static void tear_down(Fixture *fixture, gconstpointer unused) {
  gtk_window_destroy(GTK_WINDOW(fixture->window));
  g_assert_true(tw_job_wait_for_all(PATIENCE_SECONDS));
}

static void test_walk(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::circle");
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      g_assert_true(tw_scene_view_get_result(fixture->view)->scene == *scene);
      act(fixture, "learn.step(-1000)");
      double first = get_timeline(fixture);
      act(fixture, "learn.step(1)");
      g_assert_cmpfloat(get_timeline(fixture), >, first);
      act(fixture, "learn.turn-page(1)");
    }
  act(fixture, "learn.scene::threads");
  act(fixture, "learn.build(9)");
  act(fixture, "learn.step(1000)");
  gtk_switch_set_active(tw_driver_find_of_type(fixture->window, GTK_TYPE_SWITCH, "remove"), TRUE);
  tw_driver_await(says(fixture, "Wrong outputs"));
  act(fixture, "learn.reset");
  g_assert_cmpfloat(get_timeline(fixture), ==, 0);
}

static void test_typing(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::sum");
  act(fixture, "learn.build(9)");
  type_into(fixture, "frequency", " 4,75 ");
  g_assert_true(says(fixture, "k = 4.75"));
  type_into(fixture, "frequency", "17");
  g_assert_true(says(fixture, "k = 4.75"));
  tw_driver_await(tw_driver_find_of_type(fixture->window, GTK_TYPE_LABEL, "refusal"));
}

static void test_signal(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::sum");
  act(fixture, "learn.set-signal(('origin', 3.0))");
  act(fixture, "learn.set-signal(('size', 128.0))");
  const TwSignalSpec *spec = &tw_scene_view_get_result(fixture->view)->spec;
  g_assert_cmpint(spec->kind, ==, TW_SIGNAL_FROM_DRAWING);
  g_assert_cmpuint(spec->size, ==, 128);

  act(fixture, "learn.set-signal(('origin', 0.0))");
  g_assert_true(tw_scene_view_get_context(fixture->view).is_preset);
}

static void test_motion(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::seams");
  act(fixture, "learn.play");
  tw_driver_await(get_timeline(fixture) > 4);
  g_assert_cmpfloat(get_timeline(fixture), <, 4.25);

  act(fixture, "win.page::compare");
  tw_driver_await(!gtk_widget_get_mapped(GTK_WIDGET(fixture->view)));
  g_assert_false(is_playing(fixture));

  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  act(fixture, "win.page::learn");
  act(fixture, "learn.reset");
  act(fixture, "learn.play");
  tw_driver_await(get_timeline(fixture) > 4);
  g_assert_cmpfloat(get_timeline(fixture), ==, 4.25);
}

static void test_explain(Fixture *fixture, gconstpointer unused) {
  float samples[8192];
  TwWave tone = {.frequency = 1500, .amplitude = 0.5};
  tw_generator_fill(&tone, 1, 48000, 0, G_N_ELEMENTS(samples), samples);
  g_autoptr(TwSource) source =
      tw_source_new_from_samples("tone", samples, G_N_ELEMENTS(samples), 48000);
  tw_document_set_source(tw_main_window_get_document(TW_MAIN_WINDOW(fixture->window)), source);

  act(fixture, "learn.scene::threads");
  act(fixture, "win.page::analyse");
  act(fixture, "win.explain-bin((int64 8, 1, int64 128))");
  g_assert_true(says(fixture, "k = 128.00, or 1500.0 Hz"));
  g_assert_true(says(fixture, "phase 0.0°. In this frame, that is a level of −6.02 dBFS"));
  act(fixture, "learn.turn-page(1)");
  g_assert_true(says(fixture, "−6.02 dBFS"));
}

static void test_race(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::butterflies");
  act(fixture, "learn.build(9)");
  act(fixture, "learn.set-signal(('origin', 1.0))");
  g_assert_null(tw_driver_find_of_type(fixture->window, GTK_TYPE_SCALE, "size"));
  act(fixture, "learn.set(('size', 3.0))");
  GtkActionable *button = tw_driver_find(fixture->window, "race_button");
  g_assert_cmpint(g_variant_get_int64(gtk_actionable_get_action_target_value(button)), ==, 32);

  act(fixture, "win.present");
  act(fixture, "win.race(int64 32)");
  g_autoptr(GVariant) presenting =
      g_action_group_get_action_state(G_ACTION_GROUP(fixture->window), "present");
  g_assert_true(g_variant_get_boolean(presenting));
}

static void test_ideas(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::seams");
  for (int idea = 1; idea <= 2; idea++) {
    g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, idea);
    g_assert_null(tw_driver_find(fixture->window, "card"));
    act(fixture, "learn.build(1)");
  }
  g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, 0);
  g_assert_nonnull(tw_driver_find(fixture->window, "card"));
  g_assert_cmpfloat(get_timeline(fixture), ==, 4.5);
  act(fixture, "learn.build(1)");
  g_assert_cmpstr(tw_scene_view_get_result(fixture->view)->scene->name, ==, "window");
  g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, 1);

  /* Reading into a part from either side finds the figure that its text speaks of. */
  act(fixture, "learn.scene::mirror");
  act(fixture, "learn.build(-1)");
  g_assert_cmpfloat(get_timeline(fixture), ==, 2.25);
  act(fixture, "learn.scene::sum");
  act(fixture, "learn.build(9)");
  act(fixture, "learn.build(1)");
  g_assert_cmpfloat(get_timeline(fixture), ==, 0);
}

/* The question on show, or NULL. */
static AdwMessageDialog *find_question(void) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *each = windows; each; each = each->next)
    if (ADW_IS_MESSAGE_DIALOG(each->data) && gtk_widget_get_visible(each->data))
      return each->data;
  return NULL;
}

static void reply(const char *response) {
  tw_driver_await(find_question());
  GtkWindow *dialog = GTK_WINDOW(find_question());
  adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
  gtk_window_destroy(dialog);
}

static gboolean is_verdict(Fixture *fixture, const char *words) {
  GtkLabel *verdict = tw_driver_find(fixture->window, "verdict");
  return verdict && strstr(gtk_label_get_text(verdict), words);
}

/* Answers "A tone of A cycles a frame is sampled B times", and waits for these words. */
static void answer_alias(Fixture *fixture, gboolean is_right, const char *words) {
  const char *question = gtk_label_get_text(tw_driver_find(fixture->window, "question"));
  gint64 tone = g_ascii_strtoll(strstr(question, "of ") + 3, NULL, 10);
  gint64 rate = g_ascii_strtoll(strstr(question, "sampled ") + 8, NULL, 10);
  g_autofree char *answer = g_strdup_printf("%d", (int)(is_right ? rate - tone : tone - rate / 2));
  type_into(fixture, "answer", answer);
  tw_driver_await(is_verdict(fixture, words));
}

static void test_exercise(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::aliasing");
  act(fixture, "learn.build(9)");
  type_into(fixture, "answer", "three");
  g_assert_true(is_verdict(fixture, "Type one number"));
  answer_alias(fixture, FALSE, "folds back");
  g_signal_emit_by_name(tw_driver_find(fixture->window, "reveal_button"), "clicked");
  tw_driver_await(tw_scene_view_get_result(fixture->view) && says(fixture, "past the Nyquist") &&
                  !says(fixture, "13.00 cycles is past the Nyquist frequency, 8"));
  answer_alias(fixture, TRUE, "Right.");
  g_assert_false(tw_progress_is_solved("aliasing"));

  g_signal_emit_by_name(tw_driver_find(fixture->window, "pose_button"), "clicked");
  answer_alias(fixture, TRUE, "Right.");
  g_assert_true(tw_progress_is_solved("aliasing"));
  GtkMenuButton *count = tw_driver_find(fixture->window, "course_button");
  act(fixture, "learn.reset-progress");
  reply("cancel");
  tw_driver_await(strstr(gtk_menu_button_get_label(count), "✓ 1 /"));
  act(fixture, "learn.reset-progress");
  reply("reset");
  tw_driver_await(strstr(gtk_menu_button_get_label(count), "✓ 0 /"));
  g_assert_false(tw_progress_is_solved("aliasing"));

  g_settings_set_value(tw_store_get(), "learn-progress", g_variant_new_parsed("(@u 2, ['later'])"));
  tw_progress_add("sum");
  g_autoptr(GVariant) stored = g_settings_get_value(tw_store_get(), "learn-progress");
  g_autofree char *text = g_variant_print(stored, FALSE);
  g_assert_cmpstr(text, ==, "(2, ['later'])");
}

static gboolean is_on_part(Fixture *fixture, const char *name) {
  const TwSceneResult *result = tw_scene_view_get_result(fixture->view);
  return result && g_str_equal(result->scene->name, name) && !tw_scene_view_is_busy(fixture->view);
}

static void test_deck(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.build(1)");
  g_autoptr(GPtrArray) deck = tw_deck_new();
  TwSignalPanel *panel = tw_driver_find_even_hidden(fixture->window, "signal_panel");
  const char *const steps[][3] = {
      {"learn.scene::seams", "learn.set-signal(('origin', 0.0))", "learn.set(('frequency', 4.5))"},
      {"learn.scene::sum", "learn.set-signal(('origin', 1.0))", "learn.set(('frequency', 7.0))"}};
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
    for (int step = 0; step < 3; step++)
      act(fixture, steps[i][step]);
    TwSceneContext context = tw_scene_view_get_context(fixture->view);
    tw_signal_panel_add_slide(panel, deck, tw_scene_view_get_result(fixture->view)->scene,
                              &context);
    act(fixture, "learn.reset");
  }
  g_autoptr(GBytes) json = tw_deck_to_json(deck);
  g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "deck.json", NULL);
  g_assert_true(
      g_file_set_contents(path, g_bytes_get_data(json, NULL), g_bytes_get_size(json), NULL));

  gtk_widget_activate_action(fixture->window, "learn.open-deck", "^ay", path);
  tw_driver_await(is_on_part(fixture, "seams"));
  g_assert_true(says(fixture, "jumps by 2.000"));
  act(fixture, "win.present");
  g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, 1);
  act(fixture, "learn.turn-page(1)");
  tw_driver_await(is_on_part(fixture, "sum"));
  g_assert_true(says(fixture, "At k = 7.00 the sum has magnitude 16.04"));
  act(fixture, "learn.close-deck");
  act(fixture, "learn.turn-page(1)");
  g_assert_true(is_on_part(fixture, "trace"));
}

static gboolean is_on_slide(Fixture *fixture, const char *place) {
  GtkLabel *label = tw_driver_find_even_hidden(fixture->window, "slide_place");
  return g_strcmp0(gtk_widget_get_visible(GTK_WIDGET(label)) ? gtk_label_get_text(label) : NULL,
                   place) == 0;
}

static void test_unsaved_slides(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.add-slide");
  act(fixture, "learn.scene::shift");
  act(fixture, "learn.add-slide");
  act(fixture, "learn.close-deck");
  reply("cancel");
  gtk_window_close(GTK_WINDOW(fixture->window));
  reply("cancel");
  act(fixture, "learn.start-deck");
  tw_driver_await(is_on_part(fixture, "circle"));
  g_assert_true(is_on_slide(fixture, "Slide 1 of 2"));
  act(fixture, "learn.remove-slide");
  tw_driver_await(is_on_part(fixture, "shift"));
  g_assert_true(is_on_slide(fixture, "Slide 1 of 1"));

  g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "other.json", NULL);
  g_autofree char *text = g_strdelimit(
      g_strdup("{'format': 'twiddle-deck', 'version': 1, 'slides': [{'part': 'hann'}]}"), "'", '"');
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  gtk_widget_activate_action(fixture->window, "learn.open-deck", "^ay", path);
  tw_driver_await(find_question());
  g_assert_true(is_on_part(fixture, "shift"));
  reply("discard");
  tw_driver_await(is_on_part(fixture, "hann"));
  act(fixture, "learn.close-deck");
  g_assert_null(find_question());
  g_assert_true(is_on_slide(fixture, NULL));
}

/* Version 1.0.0 started on “sum”, and showed only whole figures. */
static void test_released_script(Fixture *fixture, gconstpointer unused) {
  gtk_widget_activate_action(fixture->window, "learn.step", "i", -3);
  act(fixture, "learn.step(1)");
  g_assert_true(is_on_part(fixture, "sum"));
  g_assert_true(says(fixture, "Sample 29 adds"));
  g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, 0);

  act(fixture, "learn.scene::seams");
  act(fixture, "learn.step(1)");
  g_assert_cmpfloat(get_timeline(fixture), ==, 4.25);
  g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, 0);
}

static void test_released_play(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.play");
  g_assert_true(is_on_part(fixture, "sum"));
  g_assert_true(is_playing(fixture));
}

static void test_released_set(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.set(('count', 7.0))");
  g_assert_true(says(fixture, "Sample 6 adds"));
}

static void test_first_part_stays(Fixture *fixture, gconstpointer unused) {
  /* As the page's own buttons and keys do. */
  gtk_widget_activate_action(GTK_WIDGET(fixture->view), "learn.step", "i", 2);
  tw_driver_await(says(fixture, "At 75°"));

  g_autoptr(GSubprocess) click =
      g_subprocess_new(0, NULL, "xdotool", "mousemove", "400", "300", "click", "2", NULL);
  GtkGesture *seen = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(seen), 0);
  gtk_widget_add_controller(fixture->window, GTK_EVENT_CONTROLLER(seen));
  gboolean was_pressed = FALSE;
  g_signal_connect_swapped(seen, "pressed", G_CALLBACK(g_atomic_int_inc), &was_pressed);
  tw_driver_await(was_pressed);
  g_assert_true(g_subprocess_wait_check(click, NULL, NULL));
  act(fixture, "learn.reset");
  g_assert_true(says(fixture, "At 50°"));
  g_assert_cmpint(tw_scene_view_get_context(fixture->view).idea, ==, 1);
}

static void test_verdict_in_view(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::threads");
  act(fixture, "learn.build(9)");
  GtkWidget *card = tw_driver_find(fixture->window, "card");
  GtkWidget *viewport = gtk_widget_get_ancestor(card, GTK_TYPE_VIEWPORT);
  gtk_widget_set_margin_top(card, 1000);
  type_into(fixture, "answer", "three");
  GtkWidget *verdict = tw_driver_find(fixture->window, "verdict");
  graphene_rect_t place;
  tw_driver_await(gtk_widget_get_height(verdict) &&
                  gtk_widget_compute_bounds(verdict, viewport, &place) &&
                  place.origin.y + place.size.height <= gtk_widget_get_height(viewport));
}

static void test_narrow_tabs(Fixture *fixture, gconstpointer unused) {
  act(fixture, "learn.scene::window");
  tw_driver_await(tw_driver_find(fixture->window, "titles"));
  gtk_widget_set_margin_end(tw_driver_find(fixture->window, "bar"), 500);
  tw_driver_await(tw_driver_find(fixture->window, "numbers"));
  gtk_drop_down_set_selected(tw_driver_find(fixture->window, "lessons"), 1);
  tw_driver_await(is_on_part(fixture, "correlation"));
}

int main(int argc, char **argv) {
  /* The other pages would start OpenCL, which is slow and no part of the lessons. */
  g_setenv("OCL_ICD_VENDORS", "/nonexistent", TRUE);
  g_unsetenv("OCL_ICD_FILENAMES");
  g_test_init(&argc, &argv, NULL);
  adw_init();
  g_test_add("/learn-page/walk", Fixture, NULL, set_up, test_walk, tear_down);
  g_test_add("/learn-page/typing", Fixture, NULL, set_up, test_typing, tear_down);
  g_test_add("/learn-page/signal", Fixture, NULL, set_up, test_signal, tear_down);
  g_test_add("/learn-page/motion", Fixture, NULL, set_up, test_motion, tear_down);
  g_test_add("/learn-page/explain", Fixture, NULL, set_up, test_explain, tear_down);
  g_test_add("/learn-page/race", Fixture, NULL, set_up, test_race, tear_down);
  g_test_add("/learn-page/ideas", Fixture, NULL, set_up, test_ideas, tear_down);
  g_test_add("/learn-page/exercise", Fixture, NULL, set_up, test_exercise, tear_down);
  g_test_add("/learn-page/deck", Fixture, NULL, set_up, test_deck, tear_down);
  g_test_add("/learn-page/unsaved-slides", Fixture, NULL, set_up, test_unsaved_slides, tear_down);
  g_test_add("/learn-page/released-script", Fixture, NULL, set_up, test_released_script, tear_down);
  g_test_add("/learn-page/released-play", Fixture, NULL, set_up, test_released_play, tear_down);
  g_test_add("/learn-page/released-set", Fixture, NULL, set_up, test_released_set, tear_down);
  g_test_add("/learn-page/first-part-stays", Fixture, NULL, set_up, test_first_part_stays,
             tear_down);
  g_test_add("/learn-page/verdict-in-view", Fixture, NULL, set_up, test_verdict_in_view, tear_down);
  g_test_add("/learn-page/narrow-tabs", Fixture, NULL, set_up, test_narrow_tabs, tear_down);
  return g_test_run();
}
