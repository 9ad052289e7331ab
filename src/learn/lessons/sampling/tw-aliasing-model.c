#include "learn/lessons/sampling/tw-aliasing-model.h"

double tw_aliasing_model_get_sample(const TwAliasingModel *model, int n) {
  double sum = 0;
  for (size_t i = 0; i < model->n_partials; i++) {
    const TwPartial *partial = &model->partials[i];
    sum += creal(partial->coefficient * tw_turn(partial->frequency * n / model->rate));
  }
  return sum;
}

static void add_sinusoid(double *wave, double frequency, double complex phasor) {
  double complex step = tw_turn(frequency / TW_ALIASING_STEPS);
  for (int i = 0; i <= TW_ALIASING_STEPS; i++, phasor *= step)
    wave[i] += creal(phasor);
}

/* Takes ownership of the partials. */
static TwAliasingModel *sample_partials(TwPartial *partials, size_t n_partials, int rate) {
  TwAliasingModel *model = g_new(TwAliasingModel, 1);
  *model = (TwAliasingModel){.partials = partials, .n_partials = n_partials, .rate = rate};

  double whole = 0, folded = 0;
  for (TwPartial *partial = partials; partial < partials + n_partials; partial++) {
    partial->alias = remainder(partial->frequency, rate);
    add_sinusoid(model->wave, partial->frequency, partial->coefficient);
    add_sinusoid(model->alias_wave, partial->alias, partial->coefficient);
    double energy = tw_squared_magnitude(partial->coefficient) * (partial->frequency ? 1 : 2);
    whole += energy;
    folded += partial->alias != partial->frequency ? energy : 0;
  }
  model->aliased = whole > 0 ? folded / whole : 0;
  for (int i = 0; i <= TW_ALIASING_STEPS; i++)
    model->peak = MAX(model->peak, MAX(fabs(model->wave[i]), fabs(model->alias_wave[i])));
  return model;
}

TwAliasingModel *tw_aliasing_model_new_for_tone(double frequency, double degrees, int rate) {
  TwPartial cosine = {.frequency = frequency, .coefficient = tw_turn(degrees / 360)};
  return sample_partials(g_memdup2(&cosine, sizeof cosine), 1, rate);
}

TwAliasingModel *tw_aliasing_model_new(const TwLessonSignal *signal, int rate,
                                       GCancellable *cancellable, GError **error) {
  g_autofree TwComponent *components = tw_components_find(signal, cancellable, error);
  if (!components)
    return NULL;
  size_t count = tw_components_count(signal);
  TwPartial *partials = g_new(TwPartial, count);
  for (size_t i = 0; i < count; i++)
    partials[i] =
        (TwPartial){.frequency = components[i].frequency, .coefficient = components[i].coefficient};
  return sample_partials(partials, count, rate);
}

void tw_aliasing_model_free(TwAliasingModel *model) {
  g_free(model->partials);
  g_free(model);
}
