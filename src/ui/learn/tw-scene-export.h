#pragma once

#include "ui/learn/tw-scene-view.h"

/* Adds these actions to the page's. "export" saves the figure as it is on the screen, and
 * "export-numbers" its numbers as CSV. "export-figure" and "export-question" open the dialog for
 * figures, with and without the answers. */
void tw_scene_export_add_actions(GActionMap *actions, TwSceneView *view);
