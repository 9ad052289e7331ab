#include "scene-driver.h"

const TwRect tw_test_bounds = {.width = 960, .height = 560};

const TwScene *tw_test_find_scene(const char *name) {
  const TwScene *scene = tw_scene_find(name, NULL, NULL);
  g_assert_nonnull(scene);
  return scene;
}

void tw_scene_driver_clear(TwSceneDriver *driver) {
  tw_scene_result_unref(driver->result);
  g_free(driver->state);
}

void tw_scene_driver_compute(TwSceneDriver *driver) {
  g_autoptr(GError) error = NULL;
  g_autoptr(TwSceneResult) previous = driver->result;
  driver->result = tw_scene_result_new(driver->scene, driver->state, driver->spec, previous);
  tw_scene_result_compute(driver->result, NULL, &error);
  g_assert_no_error(error);
  driver->context = tw_scene_result_get_context(driver->result, driver->state);
  if (driver->scene->sync_state)
    driver->scene->sync_state(&driver->context, NULL);
}

TwSceneDriver tw_scene_driver_start(const TwScene *scene, const TwSignalSpec *spec) {
  TwSceneDriver driver = {
      .scene = scene, .state = g_memdup2(scene->initial_state, scene->state_size), .spec = spec};
  tw_scene_driver_compute(&driver);
  return driver;
}

TwControl tw_scene_driver_adapt(TwSceneDriver *driver, const char *name) {
  return tw_control_adapt(tw_controls_find(driver->scene->controls, name), &driver->context);
}

void tw_scene_driver_set(TwSceneDriver *driver, const char *name, double value) {
  TwControl adapted = tw_scene_driver_adapt(driver, name);
  tw_control_set(&adapted, driver->state, value);
  if (driver->scene->sync_state)
    driver->scene->sync_state(&driver->context, tw_controls_find(driver->scene->controls, name));
  if (!adapted.only_redraws)
    tw_scene_driver_compute(driver);
}

double tw_scene_driver_get(TwSceneDriver *driver, const char *name) {
  TwControl adapted = tw_scene_driver_adapt(driver, name);
  return tw_control_get(&adapted, driver->state);
}

void tw_scene_driver_drag(TwSceneDriver *driver, double start_x, double start_y, double x,
                          double y) {
  TwTheme theme = tw_theme_get(FALSE, FALSE);
  TwPointer pointer = {.start_x = start_x * tw_test_bounds.width,
                       .start_y = start_y * tw_test_bounds.height,
                       .x = x * tw_test_bounds.width,
                       .y = y * tw_test_bounds.height,
                       .has_moved = x != start_x || y != start_y};
  if (driver->scene->handle_pointer &&
      driver->scene->handle_pointer(&driver->context, &theme, tw_test_bounds, &pointer))
    tw_scene_driver_compute(driver);
}

void tw_scene_driver_turn(TwSceneDriver *driver, int from_idea, int to_idea) {
  g_autoptr(GArray) settings = tw_scene_list_cues(driver->scene, from_idea, to_idea);
  for (guint i = 0; i < settings->len; i++) {
    const TwSetting *setting = &g_array_index(settings, TwSetting, i);
    tw_scene_driver_set(driver, setting->control, setting->value);
  }
}

void tw_scene_driver_assert_says(TwSceneDriver *driver, const char *words) {
  g_autofree char *description = driver->scene->describe(&driver->context);
  if (!strstr(description, words))
    g_error("“%s” does not say “%s”", description, words);
}

void tw_assert_answer(const char *scene, const char *control, double value, const char *answer) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene(scene), NULL);
  tw_scene_driver_set(&driver, control, value);
  tw_scene_driver_assert_says(&driver, answer);
}

const TwSeries *tw_scene_driver_series(TwSceneDriver *driver, int panel, int series) {
  const TwSketch *sketch = driver->context.model;
  g_assert_cmpint(series, <, sketch->panels[panel].n_series);
  return &sketch->panels[panel].series[series];
}

double tw_scene_driver_y(TwSceneDriver *driver, int panel, int series, size_t index) {
  const TwSeries *found = tw_scene_driver_series(driver, panel, series);
  g_assert_cmpuint(index, <, found->points->len);
  return cimag(tw_series_get(found, index));
}

double tw_scene_driver_reading(TwSceneDriver *driver) {
  return ((const TwSketch *)driver->context.model)->reading;
}
