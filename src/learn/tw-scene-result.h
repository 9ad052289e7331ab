#pragma once

#include "learn/tw-lesson.h"

/* A scene's signal and model for one state. It owns all that it refers to, so a worker thread can
 * compute, draw or play it while the page's own state changes. */
typedef struct {
  const TwScene *scene;
  TwSignalSpec spec;
  TwSceneContext context;
} TwSceneResult;

/* Copies the state. `spec` is NULL for the scene's preset. `previous` may be NULL; if it has the
 * same spec, its signal is reused. */
TwSceneResult *tw_scene_result_new(const TwScene *scene, gconstpointer state,
                                   const TwSignalSpec *spec, const TwSceneResult *previous);

/* Makes the signal and the model. For a worker thread. */
gboolean tw_scene_result_compute(TwSceneResult *result, GCancellable *cancellable, GError **error);

/* Starts from the scene's first state and moves these controls in turn, as a student would. It
 * computes, so it is for a worker thread. */
TwSceneResult *tw_scene_result_compute_with(const TwScene *scene, const TwSignalSpec *spec,
                                            const TwSetting *settings, size_t n_settings,
                                            GCancellable *cancellable, GError **error);

/* The same for the scene's cues: what a student sees who has read to the end. */
TwSceneResult *tw_scene_result_compute_last_idea(const TwScene *scene, GCancellable *cancellable,
                                                 GError **error);

TwSceneResult *tw_scene_result_ref(TwSceneResult *result);
void tw_scene_result_unref(TwSceneResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSceneResult, tw_scene_result_unref)

/* The result's signal and model, with a newer state. */
static inline TwSceneContext tw_scene_result_get_context(const TwSceneResult *result,
                                                         gpointer state) {
  TwSceneContext context = result->context;
  context.state = state;
  return context;
}
