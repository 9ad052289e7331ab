#include "learn/tw-deck.h"
#include "scene-driver.h"

#include <glib/gstdio.h>

static GPtrArray *load(const char *text, gssize length, GError **error) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("twiddle-XXXXXX.json", &path, NULL), NULL);
  g_assert_true(g_file_set_contents_full(path, text, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  GPtrArray *deck = tw_deck_load(path, error);
  g_unlink(path);
  return deck;
}

static void assert_comes_back(TwSceneDriver *driver) {
  TwSignalChoice choice;
  tw_signal_choice_init(&choice);
  g_autoptr(GPtrArray) deck = tw_deck_new();
  tw_deck_add(deck, driver->scene, &driver->context, &choice, NULL);
  tw_signal_choice_clear(&choice);
  g_autoptr(GBytes) json = tw_deck_to_json(deck);
  g_autoptr(GPtrArray) loaded = load(g_bytes_get_data(json, NULL), g_bytes_get_size(json), NULL);
  g_autoptr(TwSceneResult) result = tw_slide_compute(loaded->pdata[0], NULL, NULL, NULL);

  g_autofree char *description = result->scene->describe(&result->context);
  tw_scene_driver_assert_says(driver, description);
  for (const TwControl *const *each = driver->scene->controls; *each; each++) {
    TwControl control = tw_control_adapt(*each, &result->context);
    if (!control.is_hidden)
      g_assert_cmpfloat_with_epsilon(tw_control_get(&control, result->context.state),
                                     tw_scene_driver_get(driver, control.name), 1e-9);
  }
}

static void test_every_part(void) {
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      g_auto(TwSceneDriver) driver = tw_scene_driver_start(*scene, NULL);
      for (int pass = 0; pass < 2; pass++)
        for (const TwControl *const *each = (*scene)->controls; *each; each++) {
          TwControl control = tw_scene_driver_adapt(&driver, (*each)->name);
          tw_scene_driver_set(&driver, control.name, ceil(0.2 * control.min + 0.8 * control.max));
        }
      assert_comes_back(&driver);

      g_autoptr(GBytes) csv = tw_scene_to_csv(*scene, &driver.context, NULL);
      g_autofree char *text = g_strndup(g_bytes_get_data(csv, NULL), g_bytes_get_size(csv));
      g_assert_true(g_str_has_prefix(text, "series,x,y\n"));
      g_assert_false(g_regex_match_simple(",(-?inf|$)", text, G_REGEX_MULTILINE, 0));
    }
}

static void test_dragged_wave(void) {
  g_auto(TwSceneDriver) edit = tw_scene_driver_start(tw_test_find_scene("edit"), NULL);
  tw_scene_driver_drag(&edit, 0.5, 0.1, 0.5, 5);
  tw_scene_driver_assert_says(&edit, "With 33 components");
  assert_comes_back(&edit);
}

static void test_numbers(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("parseval"), NULL);
  g_autoptr(GBytes) csv = tw_scene_to_csv(driver.scene, &driver.context, NULL);
  g_assert_nonnull(
      g_strstr_len(g_bytes_get_data(csv, NULL), g_bytes_get_size(csv), "\n2: x[n]²,0,2.25\n"));

  /* Stems that are drawn side by side are still at whole k. */
  g_auto(TwSceneDriver) mirror = tw_scene_driver_start(tw_test_find_scene("mirror"), NULL);
  g_autoptr(GBytes) bins = tw_scene_to_csv(mirror.scene, &mirror.context, NULL);
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(bins, NULL), g_bytes_get_size(bins),
                                "\n2: imaginary,3,4.70228"));
}

/* A slide is the same after any other. */
static void test_bare_slide(void) {
  g_autoptr(GPtrArray) deck =
      load("{\"format\": \"twiddle-deck\", \"version\": 1,\r\n\"slides\": [{\"part\": \"sum\"}]}",
           -1, NULL);
  const TwSlide *slide = deck->pdata[0];
  g_assert_cmpint(slide->idea, ==, 0);
  TwSignalChoice choice;
  tw_signal_choice_init(&choice);
  tw_signal_choice_set(&choice, tw_controls_find(tw_signal_controls, "origin"), 1);
  tw_slide_choose_signal(slide, &choice);
  TwSignalSpec spec;
  g_assert_false(tw_signal_choice_get_spec(&choice, NULL, &spec));
  tw_signal_choice_clear(&choice);
}

#define DECK(slide) "{'format': 'twiddle-deck', 'version': 1, 'slides': [" slide "]}"
#define SLIDE(controls)                                                                            \
  "{'part': 'seams', 'idea': 0, 'signal': [], 'drawing': [], 'controls': [" controls "]}"

static void test_refusals(void) {
  static const struct {
    const char *text, *message;
  } cases[] = {
      {"", "not a deck"},
      {"[1]", "not a deck"},
      {"{'format': 'twiddle-deck', 'vers", "cut short"},
      {"{'format': 'twiddle-deck', 'version': 2}", "newer Twiddle"},
      {"{'format': 'twiddle-deck', 'version': '1'}", "“version” is missing"},
      {DECK(""), "“slides” is missing"},
      {DECK(SLIDE("") ", {'part': 'gone'}"), "“part” is missing or wrong in slide 2"},
      {DECK(SLIDE("{'name': 'beta', 'value': '3'}")), "“controls” is missing"},
      {DECK("{'part': 'seams', 'signal': 1}"), "“signal” is missing"},
      {DECK("{'part': 'seams', 'idea': 'last'}"), "“idea” is missing"},
      {DECK("{'part': 'seams', 'drawing': [0]}"), "“drawing” is missing"},
      {"\xef\xbb\xbf", "not a deck"},
      {DECK(SLIDE("{'name': 'gamma', 'value': 3}")), "“controls” is missing"},
      {"\xef\xbb\xbf" DECK(SLIDE("{'name': 'beta', 'value': 3}")) "\r\n", NULL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strdelimit(g_strdup(cases[i].text), "'", '"');
    g_autoptr(GPtrArray) deck = load(text, -1, &error);
    g_assert_cmpint(deck == NULL, ==, cases[i].message != NULL);
    if (!deck)
      g_assert_nonnull(strstr(error->message, cases[i].message));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learn/deck/every-part", test_every_part);
  g_test_add_func("/learn/deck/dragged-wave", test_dragged_wave);
  g_test_add_func("/learn/deck/numbers", test_numbers);
  g_test_add_func("/learn/deck/bare-slide", test_bare_slide);
  g_test_add_func("/learn/deck/refusals", test_refusals);
  return g_test_run();
}
