#pragma once

#include "ui/learn/tw-scene-view.h"

/* Asks where to save the figure as it is now, under the lesson's title. If it `asks`, the dialog
 * for figures comes first. */
void tw_scene_export(TwSceneView *view, const char *lesson_title, gboolean asks);
