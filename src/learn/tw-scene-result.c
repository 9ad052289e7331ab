#include "learn/tw-scene-result.h"

TwSceneResult *tw_scene_result_new(const TwScene *scene, gconstpointer state,
                                   const TwSignalSpec *spec, const TwSceneResult *previous) {
  TwSceneResult *result = g_atomic_rc_box_new0(TwSceneResult);
  result->scene = scene;
  result->spec = spec ? *spec : (TwSignalSpec){.size = 1};
  result->context.state = g_memdup2(state, scene->state_size);
  result->context.is_preset = !spec;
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
