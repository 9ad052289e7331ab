#include "learn/tw-lesson.h"

TwControl tw_control_adapt(const TwControl *control, const TwSceneContext *context) {
  TwControl adapted = *control;
  if (control->adapt)
    control->adapt(context, &adapted);
  if (adapted.kind == TW_CONTROL_SWITCH)
    adapted.max = 1;
  while (adapted.choices && adapted.choices[(size_t)adapted.max + 1].name)
    adapted.max++;
  return adapted;
}

const TwControl *tw_controls_find(const TwControl *const *controls, const char *name) {
  while (*controls && !g_str_equal((*controls)->name, name))
    controls++;
  return *controls;
}

const TwControl *tw_scene_find_timeline(const TwScene *scene, const TwSceneContext *context,
                                        TwControl *adapted) {
  const TwControl *const *control = scene->controls;
  while ((*adapted = tw_control_adapt(*control, context)).is_hidden)
    control++;
  return *control;
}

double tw_control_get(const TwControl *control, gconstpointer state) {
  return CLAMP(G_STRUCT_MEMBER(const double, state, control->offset), control->min, control->max);
}

void tw_control_set(const TwControl *control, gpointer state, double value) {
  G_STRUCT_MEMBER(double, state, control->offset) = control->stays_at_max && value >= control->max
                                                        ? INFINITY
                                                        : CLAMP(value, control->min, control->max);
}

void tw_control_for_preset(const TwSceneContext *context, TwControl *control) {
  control->is_hidden = !context->is_preset;
}

TwWave tw_cosine(double frequency, double amplitude) {
  return (TwWave){.frequency = frequency, .amplitude = amplitude, .phase = G_PI / 2};
}
