#pragma once

#include "ui/learn/tw-scene-view.h"

/* The page's actions as the window offers them to other programs. Version 1.0.0 started on “sum”
 * and showed only whole figures, so its actions first bring that about. This ends with the first
 * key or click in the window, or the first newer action or part.
 *
 * It emits "needs-whole-figure". */
#define TW_TYPE_RELEASED_ACTIONS (tw_released_actions_get_type())
G_DECLARE_FINAL_TYPE(TwReleasedActions, tw_released_actions, TW, RELEASED_ACTIONS,
                     GSimpleActionGroup)

/* It shares the actions that the group has now. The view is not in a window yet. */
TwReleasedActions *tw_released_actions_new(GSimpleActionGroup *actions, TwSceneView *view);
