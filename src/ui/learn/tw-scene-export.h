#pragma once

#include "ui/learn/tw-scene-view.h"

/* Asks where to save the figure as it is on the screen. */
void tw_scene_export(TwSceneView *view);

/* Opens the dialog for figures, with or without the sentence that sums this one up. */
void tw_scene_export_figure(TwSceneView *view, gboolean has_answers);

/* Asks where to save the figure's numbers as CSV. */
void tw_scene_export_numbers(TwSceneView *view);
