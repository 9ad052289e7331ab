#pragma once

#include "learn/tw-scene-result.h"
#include "plot/tw-figure.h"

#define TW_SCENE_PICTURE_WIDTH 960
#define TW_SCENE_PICTURE_HEIGHT 600

/* The content of a file that shows the scene in that context. Its caption names the lesson, the
 * part and the recording, if there is one. */
GBytes *tw_scene_picture_render(const TwScene *scene, const TwSceneContext *context,
                                const TwFigure *figure, const char *path, GError **error);
