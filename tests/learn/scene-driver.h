#pragma once

#include "learn/tw-scene-result.h"
#include "learn/tw-sketch.h"

/* A scene as the page drives it, but in this thread. */
typedef struct {
  const TwScene *scene;
  gpointer state;
  const TwSignalSpec *spec;
  TwSceneResult *result;
  TwSceneContext context;
} TwSceneDriver;

extern const TwRect tw_test_bounds;

const TwScene *tw_test_find_scene(const char *name);
void tw_scene_driver_clear(TwSceneDriver *driver);
void tw_scene_driver_compute(TwSceneDriver *driver);
TwSceneDriver tw_scene_driver_start(const TwScene *scene, const TwSignalSpec *spec);

/* Each takes the name of a control. */
TwControl tw_scene_driver_adapt(TwSceneDriver *driver, const char *name);
void tw_scene_driver_set(TwSceneDriver *driver, const char *name, double value);
double tw_scene_driver_get(TwSceneDriver *driver, const char *name);

/* In fractions of the figure. */
void tw_scene_driver_drag(TwSceneDriver *driver, double start_x, double start_y, double x,
                          double y);

/* Follows the scene's cues, as the page does. */
void tw_scene_driver_turn(TwSceneDriver *driver, int from_idea, int to_idea);

void tw_scene_driver_assert_says(TwSceneDriver *driver, const char *words);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwSceneDriver, tw_scene_driver_clear)

/* With one control changed from the scene's start, its description must hold `answer`. */
void tw_assert_answer(const char *scene, const char *control, double value, const char *answer);

/* For a scene whose model is a sketch. Panels and series count in the order of their adding. */
const TwSeries *tw_scene_driver_series(TwSceneDriver *driver, int panel, int series);
double tw_scene_driver_y(TwSceneDriver *driver, int panel, int series, size_t index);
double tw_scene_driver_reading(TwSceneDriver *driver);
