#include "ui/learn/tw-take.h"

TwTake *tw_take_new(const TwScene *scene, gconstpointer state, const TwRecipe *recipe,
                    const TwTake *previous) {
  TwTake *take = g_atomic_rc_box_new0(TwTake);
  take->scene = scene;
  take->recipe = recipe ? *recipe : (TwRecipe){.size = 1};
  take->context.state = g_memdup2(state, scene->state_size);
  take->context.is_preset = !recipe;
  scene->prepare(&take->context, &take->recipe);
  if (take->recipe.source)
    tw_source_ref(take->recipe.source);
  if (previous && tw_recipe_equal(&previous->recipe, &take->recipe))
    take->context.signal = tw_lesson_signal_ref(previous->context.signal);
  return take;
}

gboolean tw_take_compute(TwTake *take, GCancellable *cancellable, GError **error) {
  TwSceneContext *context = &take->context;
  if (!context->signal)
    context->signal = tw_lesson_signal_new(&take->recipe, cancellable, error);
  if (context->signal)
    context->model = take->scene->compute(context, cancellable, error);
  return context->model != NULL;
}

TwTake *tw_take_ref(TwTake *take) {
  return g_atomic_rc_box_acquire(take);
}

static void clear_take(gpointer data) {
  TwTake *take = data;
  if (take->context.model)
    take->scene->free_model((gpointer)take->context.model);
  g_clear_pointer(&take->context.signal, tw_lesson_signal_unref);
  g_clear_pointer(&take->recipe.source, tw_source_unref);
  g_free(take->context.state);
}

void tw_take_unref(TwTake *take) {
  g_atomic_rc_box_release_full(take, clear_take);
}
