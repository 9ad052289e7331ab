#include "analysis/tw-curve.h"
#include "plot/tw-text.h"
#include "ui/learn/tw-bin-lesson.h"
#include "ui/learn/tw-signal-choice.h"
#include "ui/learn/tw-take.h"

#include <glib/gstdio.h>
#include <sndfile.h>

static const TwRect bounds = {0, 0, 960, 560};

static const TwScene *find_scene(const char *name) {
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++)
      if (g_str_equal((*scene)->name, name))
        return *scene;
  g_assert_not_reached();
}

/* A scene as the page drives it, but in this thread. */
typedef struct {
  const TwScene *scene;
  gpointer state;
  const TwRecipe *recipe;
  TwTake *take;
  TwSceneContext context;
} Driver;

static void driver_clear(Driver *driver) {
  tw_take_unref(driver->take);
  g_free(driver->state);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Driver, driver_clear)

static void compute(Driver *driver) {
  g_autoptr(GError) error = NULL;
  g_autoptr(TwTake) previous = driver->take;
  driver->take = tw_take_new(driver->scene, driver->state, driver->recipe, previous);
  tw_take_compute(driver->take, NULL, &error);
  g_assert_no_error(error);
  driver->context = tw_take_get_context(driver->take, driver->state);
  if (driver->scene->settle)
    driver->scene->settle(&driver->context, NULL);
}

static Driver start(const TwScene *scene, const TwRecipe *recipe) {
  Driver driver = {scene, g_memdup2(scene->initial_state, scene->state_size), .recipe = recipe};
  compute(&driver);
  return driver;
}

static TwControl adapt(Driver *driver, const char *name) {
  return tw_control_adapt(tw_controls_find(driver->scene->controls, name), &driver->context);
}

static void set(Driver *driver, const char *name, double value) {
  TwControl adapted = adapt(driver, name);
  tw_control_set(&adapted, driver->state, value);
  if (driver->scene->settle)
    driver->scene->settle(&driver->context, tw_controls_find(driver->scene->controls, name));
  compute(driver);
}

static double get(Driver *driver, const char *name) {
  TwControl adapted = adapt(driver, name);
  return tw_control_get(&adapted, driver->state);
}

/* In fractions of the figure. */
static void drag(Driver *driver, double start_x, double start_y, double x, double y) {
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwPointer pointer = {start_x * bounds.width, start_y * bounds.height, x * bounds.width,
                       y * bounds.height, x != start_x || y != start_y};
  if (driver->scene->point && driver->scene->point(&driver->context, &theme, bounds, &pointer))
    compute(driver);
}

static void assert_says(Driver *driver, const char *words) {
  g_autofree char *description = driver->scene->describe(&driver->context);
  if (!strstr(description, words))
    g_error("“%s” does not say “%s”", description, words);
}

/* Each exercise has the answer that its text and the lecturer's guide lead to. */
static void test_exercises(void) {
  static const struct {
    const char *scene, *control;
    double value;
    const char *answer;
  } cases[] = {
      {"sum", "frequency", 2, "magnitude 16.00 and phase −30.0°. That is an amplitude of 1.00"},
      {"sum", "frequency", 3, "the sum is zero"},
      {"sum", "count", 1, "Sample 0 adds 0.87 × (1.00 + 0.00i)"},
      {"trace", "frequency", 5, "magnitude 6.40 and phase −90.0°"},
      {"build", "count", 1, "16.5%"},
      {"build", "count", 4, "2.5%"},
      {"build", "count", 5, "1.6%"},
      {"build", "count", 99, "16 components give back every sample"},
      {"edit", "amplitude", 0, "9.2%"},
      {"seams", "frequency", 5, "jumps by 0.000 at each seam, and 0.0%"},
      {"seams", "frequency", 4.5, "jumps by 2.000"},
      {"window", "beta", 7, "covers"},
      {"window", "beta", 12, "stands clear"},
      {"window", "beta", 20, "covers"},
      {"aliasing", "frequency", 13, "those of a tone of 3.00 cycles"},
      {"aliasing", "frequency", 16, "those of a tone of 0.00 cycles"},
      {"resolution", "stretch", 1, "zero padding: 1. Peaks with the longer frame: 1"},
      {"resolution", "stretch", 2, "zero padding: 1. Peaks with the longer frame: 2"},
      {"resolution", "stretch", 8, "zero padding: 1. Peaks with the longer frame: 2"},
      {"butterflies", "progress", 1, "x[4] is 100, so it goes to row 001"},
      {"butterflies", "progress", 4, "12 instead of 64"},
      {"threads", "time", 4, "every output is right"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Driver) driver = start(find_scene(cases[i].scene), NULL);
    set(&driver, cases[i].control, cases[i].value);
    assert_says(&driver, cases[i].answer);
  }
}

static void test_pointer(void) {
  g_auto(Driver) trace = start(find_scene("trace"), NULL);
  drag(&trace, 0.3, 0.7, 2, 0.7);
  g_assert_cmpfloat(get(&trace, "frequency"), ==, 16);

  g_auto(Driver) edit = start(find_scene("edit"), NULL);
  drag(&edit, 0.6, 0.8, 0.6, 0.8);
  g_assert_cmpfloat(get(&edit, "frequency"), >, 3);
  assert_says(&edit, "every sample");
  drag(&edit, 0.6, 0.8, 0.9, 0);
  g_assert_cmpfloat_with_epsilon(get(&edit, "amplitude"), adapt(&edit, "amplitude").max, 1e-9);
  assert_says(&edit, "remainder");

  g_auto(Driver) butterflies = start(find_scene("butterflies"), NULL);
  drag(&butterflies, 0.5, 0.88, 0.5, 0.88);
  g_assert_cmpfloat(get(&butterflies, "paths"), ==, TRUE);
  g_assert_cmpfloat(get(&butterflies, "output"), ==, 7);

  g_auto(Driver) threads = start(find_scene("threads"), NULL);
  set(&threads, "time", 4);
  drag(&threads, 0.4, 0.5, 0.4, 0.5);
  assert_says(&threads, "Wrong outputs: 8 of 16");
  drag(&threads, 0.4, 0.5, 0.4, 0.5);
  assert_says(&threads, "every output is right");
}

static void assert_draws(Driver *driver, TwRect area) {
  TwTheme theme = tw_theme_get(TRUE, FALSE);
  cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *cr = cairo_create(surface);
  driver->scene->draw(cr, &theme, area, &driver->context);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);

  g_autofree char *description = driver->scene->describe(&driver->context);
  g_assert_false(g_regex_match_simple("\\b(nan|inf)", description, 0, 0));
}

static void shake(const TwScene *scene, const TwRecipe *recipe) {
  g_auto(Driver) driver = start(scene, recipe);
  assert_draws(&driver, (TwRect){0, 0, 200, 100});
  for (const TwControl *const *control = scene->controls; *control; control++)
    for (int end = -1; end <= 1; end += 2) {
      set(&driver, (*control)->name, end * 1e9);
      drag(&driver, g_test_rand_double(), g_test_rand_double(), g_test_rand_double_range(-1, 2),
           g_test_rand_double_range(-1, 2));
      assert_draws(&driver, bounds);
    }
}

/* Every control at both ends of its range, on signals at the ends of theirs. */
static void test_any_signal(void) {
  g_autoptr(TwSource) noise = tw_generator_new_source(TW_SIGNAL_NOISE);
  const TwRecipe recipes[] = {
      {TW_RECIPE_EXAMPLE, .size = 8},
      {TW_RECIPE_DRAWING, .size = 33},
      {TW_RECIPE_GENERATOR, 4, .voices = {{TW_WAVE_IMPULSE, .amplitude = 1e-6}}},
      {TW_RECIPE_FILE, 1, .source = noise, .channel = 1},
      {TW_RECIPE_FILE, 2, .source = noise, .channel = 1},
      {TW_RECIPE_FILE, 4999, .source = noise, .channel = 1,
       .start = tw_source_get_info(noise)->frames - 100},
  };
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      shake(*scene, NULL);
      for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++)
        shake(*scene, &recipes[i]);
    }
}

static char *write_stereo_noise(size_t frames) {
  char *path = NULL;
  int descriptor = g_file_open_tmp("twiddle-XXXXXX.wav", &path, NULL);
  SF_INFO info = {.samplerate = 44100, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE *file = sf_open_fd(descriptor, SFM_WRITE, &info, TRUE);
  g_autofree float *samples = g_new(float, 2 * frames);
  tw_generator_fill(&(TwWave){TW_WAVE_NOISE, .amplitude = 0.5, .seed = 1}, 1, 1, 0, 2 * frames,
                    samples);
  g_assert_cmpint(sf_writef_float(file, samples, frames), ==, frames);
  sf_close(file);
  return path;
}

static void test_explain(void) {
  static const struct {
    size_t size, count, bin;
    TwWindow window;
    int channel;
    TwScale scale;
  } cases[] = {
      {4096, 4096, 100, {TW_WINDOW_KAISER, 12}, 1, TW_SCALE_DBFS},
      {4096, 4096, 0, {TW_WINDOW_HANN, 0}, 2, TW_SCALE_DBFS},
      {4096, 4096, 2048, {TW_WINDOW_FLAT_TOP, 0}, TW_CHANNEL_MID, TW_SCALE_DENSITY},
      {44100, 44100, 1000, {TW_WINDOW_RECTANGULAR, 0}, TW_CHANNEL_SIDE, TW_SCALE_DENSITY},
      {4096, 500, 77, {TW_WINDOW_KAISER, 8.6}, 2, TW_SCALE_DBFS},
      {7, 2, 3, {TW_WINDOW_KAISER, 100}, 1, TW_SCALE_DBFS},
      {1 << 17, 1 << 17, 54321, {TW_WINDOW_KAISER, 20}, 1, TW_SCALE_DBFS},
  };
  enum {
    START = 1234
  };
  g_autofree char *path = write_stereo_noise(140000);
  g_autoptr(TwSource) source = tw_source_open(path, NULL, NULL);
  TwSignalChoice choice;
  tw_signal_choice_init(&choice);
  tw_signal_choice_set_source(&choice, source);

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    TwSettings settings = tw_default_settings;
    settings.size = cases[i].size;
    settings.window = cases[i].window;
    settings.channel = cases[i].channel;
    settings.scale = cases[i].scale;
    settings.start = START / 44100.0;
    settings.duration = cases[i].count / 44100.0;
    g_strlcpy(settings.backend, "cpu", sizeof settings.backend);
    g_autoptr(TwSpectrum) spectrum = tw_spectrum_compute(source, &settings, &(TwMonitor){0}, NULL);
    g_autoptr(TwCurve) curve = tw_curve_new(spectrum, settings.scale, TW_SMOOTHING_NONE, NULL);

    TwRecipe recipe;
    tw_signal_choice_take_frame(&choice, &settings, START, settings.channel);
    g_assert_true(tw_signal_choice_get_recipe(&choice, NULL, &recipe));
    g_auto(Driver) driver = start(find_scene("sum"), &recipe);
    tw_bin_lesson_explain(driver.state, &settings, cases[i].bin);
    compute(&driver);
    g_autofree char *level =
        tw_text_format("a level of %.2f dBFS", tw_curve_get(curve, 0, cases[i].bin));
    assert_says(&driver, level);
  }
  tw_signal_choice_clear(&choice);
  g_unlink(path);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scenes/exercises", test_exercises);
  g_test_add_func("/scenes/pointer", test_pointer);
  g_test_add_func("/scenes/any-signal", test_any_signal);
  g_test_add_func("/scenes/explain", test_explain);
  return g_test_run();
}
