#include "learn/lessons/synthesis/tw-synthesis-model.h"

/* Enough points to draw the wave as straight lines between them. */
enum {
  MIN_WAVE_POINTS = 512,
  MIN_OVERSAMPLING = 4
};

#define ROUNDING_FLOOR 1e-5

void tw_edits_set(TwEdits *edits, TwComponent component) {
  size_t slot = 0;
  while (slot < edits->count && edits->components[slot].frequency != component.frequency)
    slot++;
  if (slot == TW_SYNTHESIS_MAX_EDITS) {
    slot--;
    memmove(edits->components, edits->components + 1, slot * sizeof component);
  }
  edits->components[slot] = component;
  edits->count = MAX(edits->count, slot + 1);
}

void tw_edits_apply(const TwEdits *edits, TwComponent *component) {
  for (size_t i = 0; i < edits->count; i++)
    if (edits->components[i].frequency == component->frequency)
      *component = edits->components[i];
}

const TwComponent *tw_synthesis_model_find(const TwSynthesisModel *model, int frequency) {
  for (size_t i = 0; i < model->n_components; i++)
    if (model->components[i].frequency == frequency)
      return &model->components[i];
  return NULL;
}

double complex tw_synthesis_model_get_sample(const TwSynthesisModel *model, size_t n) {
  double complex sum = model->wave[n * model->oversampling];
  return model->signal->is_complex ? sum : creal(sum);
}

static double measure_remainder(const TwSynthesisModel *model) {
  double whole = 0, missing = 0;
  for (size_t n = 0; n < model->signal->size; n++) {
    double complex sample = model->signal->samples[n];
    whole += tw_squared_magnitude(sample);
    missing += tw_squared_magnitude(sample - tw_synthesis_model_get_sample(model, n));
  }
  return whole > 0 ? missing / whole : 0;
}

TwSynthesisModel *tw_synthesis_model_new(TwLessonSignal *signal, size_t n_used,
                                         const TwEdits *edits, GCancellable *cancellable,
                                         GError **error) {
  g_autoptr(TwSynthesisModel) model = g_new0(TwSynthesisModel, 1);
  model->signal = tw_lesson_signal_ref(signal);
  model->n_components = tw_components_count(signal);

  model->oversampling = MAX(MIN_WAVE_POINTS / signal->size, MIN_OVERSAMPLING);
  model->components = tw_components_find(signal, cancellable, error);
  if (!model->components)
    return NULL;

  model->strongest = cabs(model->components[0].coefficient);
  for (size_t i = 0; i < model->n_components; i++) {
    TwComponent *component = &model->components[i];
    model->n_significant +=
        i == 0 || cabs(component->coefficient) > ROUNDING_FLOOR * model->strongest;
    if (edits)
      tw_edits_apply(edits, component);
  }

  model->n_used =
      n_used == TW_SYNTHESIS_ALL ? model->n_components : MIN(n_used, model->n_significant);
  for (size_t i = 0; i < model->n_used; i++)
    model->n_present += cabs(model->components[i].coefficient) > ROUNDING_FLOOR * model->strongest;
  model->wave = tw_components_sum(model->components, model->n_used,
                                  signal->size * model->oversampling, cancellable, error);
  if (!model->wave)
    return NULL;
  model->remainder = measure_remainder(model);
  return g_steal_pointer(&model);
}

void tw_synthesis_model_free(TwSynthesisModel *model) {
  tw_lesson_signal_unref(model->signal);
  g_free(model->components);
  g_free(model->wave);
  g_free(model);
}

void tw_synthesis_model_move_sample(const TwSynthesisModel *model, size_t n, double value,
                                    TwEdits *edits) {
  /* The edits may be newer than the model's wave. */
  TwComponent components[TW_SYNTHESIS_MAX_EDITS];
  double time = (double)n / model->signal->size, change = value;
  for (size_t i = 0; i < model->n_components; i++) {
    components[i] = model->components[i];
    tw_edits_apply(edits, &components[i]);
    change -= creal(tw_component_at(&components[i], time));
  }
  for (size_t i = 0; i < model->n_components; i++) {
    int k = components[i].frequency;
    components[i].coefficient +=
        change * tw_lesson_signal_gain(model->signal, k) * tw_turn(-k * time);
    tw_edits_set(edits, components[i]);
  }
}
