#pragma once

#include "learn/tw-scene-result.h"
#include "ui/widgets/tw-canvas.h"

/* Shows one scene: keeps its model up to date in a worker, moves its timeline and passes it the
 * pointer. It neither computes nor moves while it is hidden. It emits "changed" whenever the state,
 * the model or whether it is playing changes. */
#define TW_TYPE_SCENE_VIEW (tw_scene_view_get_type())
G_DECLARE_FINAL_TYPE(TwSceneView, tw_scene_view, TW, SCENE_VIEW, TwCanvas)

/* The state is borrowed. Call it again after changing the state from outside. */
void tw_scene_view_show(TwSceneView *self, const TwScene *scene, gpointer state);

/* As in TwSceneContext. */
void tw_scene_view_set_idea(TwSceneView *self, int idea);

/* NULL asks for the scene's preset. */
void tw_scene_view_set_signal_spec(TwSceneView *self, const TwSignalSpec *spec);
void tw_scene_view_set_control(TwSceneView *self, const TwControl *control, double value);

/* With reduced motion, this and the property "playing" jump from one step to the next. */
void tw_scene_view_step(TwSceneView *self, int steps);

TwSceneContext tw_scene_view_get_context(TwSceneView *self);

/* What is on show, or NULL before the scene's first model. */
TwSceneResult *tw_scene_view_get_result(TwSceneView *self);

/* Whether the picture has yet to catch up with the last request. */
gboolean tw_scene_view_is_busy(TwSceneView *self);
