#include "learn/tw-aliasing.h"

double tw_aliasing_fold(double frequency, int rate) {
  return remainder(frequency, rate);
}

double tw_aliasing_get_sample(const TwAliasing *aliasing, int n) {
  double sum = 0;
  for (size_t i = 0; i < aliasing->n_partials; i++) {
    const TwPartial *partial = &aliasing->partials[i];
    sum += creal(partial->coefficient * tw_turn(partial->frequency * n / aliasing->rate));
  }
  return sum;
}

static void add_sinusoid(double *wave, double frequency, double complex phasor) {
  double complex step = tw_turn(frequency / TW_ALIASING_STEPS);
  for (int i = 0; i <= TW_ALIASING_STEPS; i++, phasor *= step)
    wave[i] += creal(phasor);
}

/* Takes the partials. */
static TwAliasing *sample_partials(TwPartial *partials, size_t n_partials, int rate) {
  TwAliasing *aliasing = g_new(TwAliasing, 1);
  *aliasing = (TwAliasing){.partials = partials, .n_partials = n_partials, .rate = rate};

  double whole = 0, folded = 0;
  for (TwPartial *partial = partials; partial < partials + n_partials; partial++) {
    partial->alias = tw_aliasing_fold(partial->frequency, rate);
    add_sinusoid(aliasing->wave, partial->frequency, partial->coefficient);
    add_sinusoid(aliasing->alias_wave, partial->alias, partial->coefficient);
    double energy = tw_squared_magnitude(partial->coefficient) * (partial->frequency ? 1 : 2);
    whole += energy;
    folded += partial->alias != partial->frequency ? energy : 0;
  }
  aliasing->aliased = whole > 0 ? folded / whole : 0;
  for (int i = 0; i <= TW_ALIASING_STEPS; i++)
    aliasing->peak =
        MAX(aliasing->peak, MAX(fabs(aliasing->wave[i]), fabs(aliasing->alias_wave[i])));
  return aliasing;
}

TwAliasing *tw_aliasing_new_for_tone(double frequency, int rate) {
  TwPartial cosine = {.frequency = frequency, .coefficient = 1};
  return sample_partials(g_memdup2(&cosine, sizeof cosine), 1, rate);
}

TwAliasing *tw_aliasing_new(const TwLessonSignal *signal, int rate, GCancellable *cancellable,
                            GError **error) {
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

void tw_aliasing_free(TwAliasing *aliasing) {
  g_free(aliasing->partials);
  g_free(aliasing);
}
