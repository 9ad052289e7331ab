#pragma once

#include "ui/learn/tw-lesson.h"

/* One computed moment of a scene. It owns all that it refers to, so a worker can fill, draw or
 * play it while the page moves on. */
typedef struct {
  const TwScene *scene;
  TwRecipe recipe;
  TwSceneContext context;
} TwTake;

/* Copies the state. `recipe` is NULL for the scene's preset. `previous` may be NULL; it lends its
 * signal if that is the same. */
TwTake *tw_take_new(const TwScene *scene, gconstpointer state, const TwRecipe *recipe,
                    const TwTake *previous);

/* Makes the signal and the model. For a worker thread. */
gboolean tw_take_compute(TwTake *take, GCancellable *cancellable, GError **error);

TwTake *tw_take_ref(TwTake *take);
void tw_take_unref(TwTake *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTake, tw_take_unref)

/* The take's model with a later state. */
static inline TwSceneContext tw_take_get_context(const TwTake *take, gpointer state) {
  TwSceneContext context = take->context;
  context.state = state;
  return context;
}
