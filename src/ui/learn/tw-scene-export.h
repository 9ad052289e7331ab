#pragma once

#include "ui/learn/tw-scene-view.h"

/* Asks where to save the figure as it is now, under the lesson's title. */
void tw_scene_export(TwSceneView *view, const char *lesson_title);
