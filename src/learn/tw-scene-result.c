#include "learn/tw-scene-result.h"

TwSceneResult *tw_scene_result_new(const TwScene *scene, gconstpointer state,
                                   const TwSignalSpec *spec, const TwSceneResult *previous) {
  TwSceneResult *result = g_atomic_rc_box_new0(TwSceneResult);
  result->scene = scene;
  if (scene->ignores_choice ||
      (scene->needs_recording && spec && spec->kind != TW_SIGNAL_FROM_FILE))
    spec = NULL;
  result->spec = spec ? *spec : (TwSignalSpec){.size = 1};
  result->context.state = g_memdup2(state, scene->state_size);
  result->context.is_preset = !spec;
  if (scene->prepare_signal)
    scene->prepare_signal(&result->context, &result->spec);
  if (result->spec.source)
    tw_source_ref(result->spec.source);
  if (previous && tw_signal_spec_equal(&previous->spec, &result->spec))
    result->context.signal = tw_lesson_signal_ref(previous->context.signal);
  return result;
}

gboolean tw_scene_result_compute(TwSceneResult *result, GCancellable *cancellable, GError **error) {
  TwSceneContext *context = &result->context;
  if (!context->signal)
    context->signal = tw_lesson_signal_new(&result->spec, cancellable, error);
  if (context->signal)
    context->model = result->scene->compute(context, cancellable, error);
  return context->model != NULL;
}

static TwSceneResult *compute_state(const TwScene *scene, gconstpointer state,
                                    const TwSignalSpec *spec, const TwSceneResult *previous,
                                    GCancellable *cancellable, GError **error) {
  g_autoptr(TwSceneResult) result = tw_scene_result_new(scene, state, spec, previous);
  if (!tw_scene_result_compute(result, cancellable, error))
    return NULL;
  if (scene->sync_state)
    scene->sync_state(&result->context, NULL);
  return g_steal_pointer(&result);
}

TwSceneResult *tw_scene_result_compute_with(const TwScene *scene, const TwSignalSpec *spec,
                                            const TwSetting *settings, size_t n_settings,
                                            GCancellable *cancellable, GError **error) {
  TwSceneResult *result =
      compute_state(scene, scene->initial_state, spec, NULL, cancellable, error);
  for (size_t i = 0; result && i < n_settings; i++) {
    g_autoptr(TwSceneResult) previous = result;
    const TwControl *control = tw_controls_find(scene->controls, settings[i].control);
    TwControl adapted = tw_control_adapt(control, &previous->context);
    tw_control_set(&adapted, previous->context.state, settings[i].value);
    if (scene->sync_state)
      scene->sync_state(&previous->context, control);
    result = compute_state(scene, previous->context.state, spec, previous, cancellable, error);
  }
  return result;
}

TwSceneResult *tw_scene_result_compute_last_idea(const TwScene *scene, GCancellable *cancellable,
                                                 GError **error) {
  g_autoptr(GArray) settings = tw_scene_list_cues(scene, 1, tw_scene_count_ideas(scene));
  return tw_scene_result_compute_with(scene, NULL, (gpointer)settings->data, settings->len,
                                      cancellable, error);
}

TwSceneResult *tw_scene_result_ref(TwSceneResult *result) {
  return g_atomic_rc_box_acquire(result);
}

static void clear_result(gpointer data) {
  TwSceneResult *result = data;
  if (result->context.model)
    result->scene->free_model((gpointer)result->context.model);
  g_clear_pointer(&result->context.signal, tw_lesson_signal_unref);
  g_clear_pointer(&result->spec.source, tw_source_unref);
  g_free(result->context.state);
}

void tw_scene_result_unref(TwSceneResult *result) {
  g_atomic_rc_box_release_full(result, clear_result);
}
