/* What every scene of every lesson must do. */

#include "learn/tw-pen-chart.h"
#include "scene-driver.h"

enum {
  MIN_DATA_PIXELS = 1000,
  MIN_CHANGED_PIXELS = 50,
  MIN_CHROMA = 40, /* of 255, between a pixel's strongest and weakest channel */
};

static gboolean hides_text;

/* The linker's --wrap option sends the figures' calls of tw_text_draw() here. Without it, coloured
 * labels could not be told from data. */
__typeof__(tw_text_draw) __real_tw_text_draw, __wrap_tw_text_draw;

TwRect __wrap_tw_text_draw(cairo_t *cr, const TwTheme *theme, const TwTextStyle *style, double x,
                           double y, const char *text) {
  return hides_text ? tw_text_measure(cr, theme, style, x, y, text)
                    : __real_tw_text_draw(cr, theme, style, x, y, text);
}

static size_t count_pixels(void) {
  return tw_test_bounds.width * tw_test_bounds.height;
}

/* Returns count_pixels() pixels, each 0x..RRGGBB. */
static guint32 *render_without_text(TwSceneDriver *driver) {
  int width = tw_test_bounds.width, height = tw_test_bounds.height;
  guint32 *pixels = g_new0(guint32, count_pixels());
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (guchar *)pixels, CAIRO_FORMAT_RGB24, width, height, width * (int)sizeof *pixels);
  cairo_t *cr = cairo_create(surface);
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  tw_set_color(cr, theme.background, 1);
  cairo_paint(cr);
  hides_text = TRUE;
  driver->scene->draw(cr, &theme, tw_test_bounds, &driver->context);
  hides_text = FALSE;
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return pixels;
}

/* Data is drawn in colour, while backgrounds, frames and grids are grey. */
static gboolean draws_data(const TwScene *scene) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(scene, NULL);
  g_autofree guint32 *pixels = render_without_text(&driver);
  size_t n_colored = 0;
  for (size_t i = 0; i < count_pixels(); i++) {
    int red = pixels[i] >> 16 & 255, green = pixels[i] >> 8 & 255, blue = pixels[i] & 255;
    n_colored += MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue)) >= MIN_CHROMA;
  }
  g_test_message("%s has %zu coloured pixels", scene->name, n_colored);
  return n_colored >= MIN_DATA_PIXELS;
}

/* Some controls appear only when one is at its maximum: a switch on, or Kaiser chosen. */
static gboolean reveal(TwSceneDriver *driver, const char *name) {
  for (const TwControl *const *other = driver->scene->controls;
       *other && tw_scene_driver_adapt(driver, name).is_hidden; other++)
    tw_scene_driver_set(driver, (*other)->name, INFINITY);
  return !tw_scene_driver_adapt(driver, name).is_hidden;
}

/* Compares the minimum with the middle, since the two ends of a phase are the same. */
static gboolean changes_picture(const TwScene *scene, const char *name) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(scene, NULL);
  if (!reveal(&driver, name))
    return FALSE;
  TwControl control = tw_scene_driver_adapt(&driver, name);
  double middle = (control.min + control.max) / 2;
  tw_scene_driver_set(&driver, name, control.min);
  g_autofree guint32 *before = render_without_text(&driver);
  tw_scene_driver_set(&driver, name, control.digits ? middle : ceil(middle));
  g_autofree guint32 *after = render_without_text(&driver);

  size_t n_changed = 0;
  for (size_t i = 0; i < count_pixels(); i++)
    n_changed += before[i] != after[i];
  g_test_message("%s of %s changes %zu pixels", name, scene->name, n_changed);
  return n_changed >= MIN_CHANGED_PIXELS;
}

/* The first idea has a picture, which is not yet the whole figure. */
static gboolean builds_up(const TwScene *scene) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(scene, NULL);
  driver.context.hides_answers = TRUE;
  g_autofree guint32 *whole = render_without_text(&driver);
  driver.context.idea = 1;
  g_autofree guint32 *first = render_without_text(&driver);
  size_t n_drawn = 0, n_changed = 0;
  for (size_t i = 0; i < count_pixels(); i++) {
    n_drawn += first[i] != first[0];
    n_changed += first[i] != whole[i];
  }
  return n_drawn >= MIN_DATA_PIXELS && n_changed >= MIN_CHANGED_PIXELS;
}

static void test_picture(gconstpointer data) {
  const TwScene *scene = data;
  g_assert_true(builds_up(scene));
  g_assert_true(draws_data(scene));
  for (const TwControl *const *control = scene->controls; *control; control++)
    if (!changes_picture(scene, (*control)->name))
      g_test_fail_printf("The control “%s” changes nothing in the picture", (*control)->name);
}

static void draw_nothing(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                         const TwSceneContext *context) {
}

/* Large coloured text that follows the state, over empty axes. */
static void draw_text_only(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                           const TwSceneContext *context) {
  TwPen pen = tw_pen(cr, theme);
  TwChart chart = tw_chart_fit_plane(theme, bounds, 1);
  g_autofree char *summary = tw_test_find_scene("seams")->describe(context);
  tw_pen_frame(&pen, &chart);
  tw_pen_write(&pen, bounds, 0, 5, TW_TEXT_PARTS({theme->hues[TW_HUE_BLUE], summary}));
  tw_pen_summary(&pen, tw_rect_cut_summary(&bounds, theme), summary);
}

/* The two checks above must reject a working scene once it has been broken. */
static void test_broken_scenes(void) {
  const TwScene *working = tw_test_find_scene("seams");
  TwScene broken = *working;
  broken.draw = draw_nothing;
  g_assert_false(draws_data(&broken));

  broken.draw = draw_text_only;
  g_assert_false(draws_data(&broken));
  g_assert_false(changes_picture(&broken, "frequency"));

  /* The model depends on β, so with this flag the slider would move and the picture stay. */
  TwControl dead = *tw_controls_find(working->controls, "beta");
  dead.only_redraws = TRUE;
  broken = *working;
  broken.controls = (const TwControl *const[]){&dead, NULL};
  g_assert_true(draws_data(&broken));
  g_assert_false(changes_picture(&broken, "beta"));
}

static void assert_draws(TwSceneDriver *driver, TwRect area) {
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

static void draw_extremes(const TwScene *scene, const TwSignalSpec *spec) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(scene, spec);
  assert_draws(&driver, (TwRect){0, 0, 200, 100});
  for (int idea = !spec || spec->size <= 2 ? tw_scene_count_ideas(scene) - 1 : -1; idea >= 0;
       idea--) {
    driver.context.idea = idea;
    assert_draws(&driver, tw_test_bounds);
  }
  for (const TwControl *const *control = scene->controls; *control; control++)
    for (int end = -1; end <= 1; end += 2) {
      tw_scene_driver_set(&driver, (*control)->name, end * 1e9);
      tw_scene_driver_drag(&driver, g_test_rand_double(), g_test_rand_double(),
                           g_test_rand_double_range(-1, 2), g_test_rand_double_range(-1, 2));
      assert_draws(&driver, tw_test_bounds);
    }
}

/* Every control at both ends of its range, on signals at the ends of theirs. */
static void test_any_signal(void) {
  g_autoptr(TwSource) noise = tw_generator_new_source(TW_SIGNAL_NOISE);
  const TwSignalSpec specs[] = {
      {.kind = TW_SIGNAL_FROM_EXAMPLE, .size = 8},
      {.kind = TW_SIGNAL_FROM_DRAWING, .size = 33},
      {.kind = TW_SIGNAL_FROM_GENERATOR,
       .size = 4,
       .waves = {{.shape = TW_WAVE_IMPULSE, .amplitude = 1e-6}}},
      {.kind = TW_SIGNAL_FROM_FILE, .size = 1, .source = noise, .channel = 1},
      {.kind = TW_SIGNAL_FROM_FILE, .size = 2, .source = noise, .channel = 1},
      {.kind = TW_SIGNAL_FROM_FILE,
       .size = 4999,
       .source = noise,
       .channel = 1,
       .start = tw_source_get_info(noise)->frames - 100},
  };
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      draw_extremes(*scene, NULL);
      for (size_t i = 0; i < G_N_ELEMENTS(specs) && !(*scene)->ignores_choice; i++)
        draw_extremes(*scene, &specs[i]);
    }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      g_autofree char *path = g_strconcat("/learn/scenes/picture/", (*scene)->name, NULL);
      g_test_add_data_func(path, *scene, test_picture);
    }
  g_test_add_func("/learn/scenes/broken", test_broken_scenes);
  g_test_add_func("/learn/scenes/any-signal", test_any_signal);
  return g_test_run();
}
