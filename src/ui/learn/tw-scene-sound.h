#pragma once

#include "ui/learn/tw-scene-view.h"

/* Plays the sound of the scene on show. It adds the action "hear" to the page's. */
typedef struct TwSceneSound TwSceneSound;

TwSceneSound *tw_scene_sound_new(GActionMap *actions, TwSceneView *view);
void tw_scene_sound_free(TwSceneSound *self);
