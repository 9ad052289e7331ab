#include "ui/learn/tw-graph-controls.h"

#include "learn/tw-butterflies.h"
#include "learn/tw-example.h"

#include <glib/gi18n.h>

static const TwName sizes[] = {{"4", "4"},   {"8", "8"},   {"16", "16"},
                               {"32", "32"}, {"64", "64"}, {0}};
static const TwName radices[] = {{"2", "2"}, {"4", "4"}, {0}};

const TwControl tw_graph_size_control = {"size", N_("Size N"), offsetof(TwGraphState, size),
                                         TW_CONTROL_CHOICE, .choices = sizes};
const TwControl tw_graph_radix_control = {"radix", N_("Radix"), offsetof(TwGraphState, radix),
                                          TW_CONTROL_CHOICE, .choices = radices};

int tw_graph_state_get_radix(const TwGraphState *state) {
  return 2 << (int)state->radix;
}

void tw_graph_prepare(const TwSceneContext *context, TwRecipe *recipe) {
  size_t size = TW_GRAPH_MIN_SIZE << (int)((const TwGraphState *)context->state)->size;
  /* Most bins of two tones are zero, so a wrong answer is plain to see. */
  if (context->is_preset)
    *recipe = (TwRecipe){size <= TW_EXAMPLE_SIZE ? TW_RECIPE_EXAMPLE : TW_RECIPE_GENERATOR,
                         .voices = {tw_cosine(3, 1), {.frequency = 6, .amplitude = 0.5}}};
  recipe->size = size;
}
