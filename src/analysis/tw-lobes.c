#include "analysis/tw-lobes.h"

#include "analysis/tw-scaling.h"
#include "base/tw-vectorise.h"

#include <math.h>

enum {
  LONGEST = 65536, /* beyond this no figure changes in its fifth digit */
  SIDELOBE_BINS = 24,
  LANES = 32,
  ZOOM_ROUNDS = 3,
  BISECTIONS = 16,
};

/* Below this gain the sum holds only rounding errors. */
#define ROUNDING_FLOOR 1e-14

typedef struct {
  size_t length;
  double *coefficients;
  double sum;
} Shape;

/* Horner's rule in exp(iω), for several frequencies side by side so that it vectorises. */
TW_WIDEST_VECTORS
static void evaluate_gains(const Shape *shape, double first, double step, double gains[LANES]) {
  double cosines[LANES], sines[LANES], re[LANES] = {0}, im[LANES] = {0};
  for (int i = 0; i < LANES; i++)
    sincos(2 * G_PI * (first + i * step) / shape->length, &sines[i], &cosines[i]);
  for (size_t n = 0; n < shape->length; n++)
    for (int i = 0; i < LANES; i++) {
      double turned = re[i] * cosines[i] - im[i] * sines[i];
      im[i] = re[i] * sines[i] + im[i] * cosines[i];
      re[i] = turned + shape->coefficients[n];
    }
  for (int i = 0; i < LANES; i++)
    gains[i] = hypot(re[i], im[i]) / fabs(shape->sum);
}

/* Closes in on the peak (sign 1) or null (sign −1) next to a step. Returns its gain. */
static double refine(const Shape *shape, size_t near_step, int sign, double *bins) {
  double gains[LANES], reach = 1.0 / TW_LOBES_STEPS_PER_BIN;
  int best = 0;
  *bins = near_step * reach;
  for (int round = 0; round < ZOOM_ROUNDS; round++) {
    double first = *bins - reach;
    reach *= 2.0 / (LANES - 1);
    evaluate_gains(shape, first, reach, gains);
    for (int i = 0; i < LANES; i++)
      if (sign * gains[i] > sign * gains[best])
        best = i;
    *bins = first + best * reach;
  }
  return gains[best];
}

static void find_lobes(TwLobes *lobes, const Shape *shape) {
  const double *gains = lobes->gains;
  size_t last = MIN(lobes->n_steps - 1, shape->length * TW_LOBES_STEPS_PER_BIN / 2);
  size_t null = 1;
  /* The flat-top window ripples inside its main lobe, so a null must also be low. */
  while (null < last && gains[null] > ROUNDING_FLOOR &&
         (gains[null] > 0.5 || gains[null + 1] < gains[null]))
    null++;

  lobes->sidelobe_db = TW_SILENCE_DB;
  lobes->first_null_bins = shape->length / 2.0;
  if (null == last)
    return;
  size_t highest = null;
  for (size_t step = null; step <= last; step++)
    if (gains[step] > gains[highest])
      highest = step;

  if (gains[highest] > ROUNDING_FLOOR) {
    double unused = 0;
    refine(shape, null, -1, &lobes->first_null_bins);
    lobes->sidelobe_db = 20 * log10(refine(shape, highest, 1, &unused));
  } else {
    /* Only a steep Kaiser window gets here, and its null has a closed form. */
    double stretch = shape->length / (shape->length - 1.0);
    lobes->first_null_bins = hypot(1, lobes->window.beta / G_PI) * stretch;
  }
}

TwLobes *tw_lobes_new(const TwWindow *window, size_t length) {
  Shape shape = {.length = MIN(length, LONGEST)};
  g_autofree double *coefficients = shape.coefficients = g_new(double, shape.length);
  tw_window_fill_double(window, shape.length, coefficients);
  TwWindowSums sums = tw_window_sums(window, shape.length);
  shape.sum = sums.sum;

  size_t n_bins = SIDELOBE_BINS + (window->kind == TW_WINDOW_KAISER ? window->beta / G_PI : 0);
  TwLobes *lobes = g_new(TwLobes, 1);
  *lobes = (TwLobes){
      .window = *window,
      .length = length,
      .noise_bandwidth_bins = shape.length * sums.sum_of_squares / (sums.sum * sums.sum),
      .edge = fabs(coefficients[0] * shape.length / sums.sum),
      .n_steps = n_bins * TW_LOBES_STEPS_PER_BIN,
  };
  G_STATIC_ASSERT(TW_LOBES_STEPS_PER_BIN == LANES);
  lobes->gains = g_new0(double, lobes->n_steps);
  for (size_t bin = 0; bin < n_bins; bin++)
    evaluate_gains(&shape, bin, 1.0 / LANES, lobes->gains + bin * LANES);

  /* Past half the length the response only mirrors itself. */
  size_t mirror = shape.length * TW_LOBES_STEPS_PER_BIN / 2;
  lobes->envelope = g_new(double, lobes->n_steps);
  double largest = 0;
  for (size_t step = lobes->n_steps; step-- > 0;)
    lobes->envelope[step] = largest = MAX(largest, lobes->gains[MIN(step, mirror)]);

  lobes->scalloping_db = 0.0 - 20 * log10(MAX(tw_lobes_get_gain(lobes, 0.5), ROUNDING_FLOOR));
  find_lobes(lobes, &shape);
  return lobes;
}

void tw_lobes_free(TwLobes *lobes) {
  g_free(lobes->gains);
  g_free(lobes->envelope);
  g_free(lobes);
}

double tw_lobes_get_gain(const TwLobes *lobes, double bins) {
  double position = MIN(fabs(bins) * TW_LOBES_STEPS_PER_BIN, lobes->n_steps - 2);
  const double *gain = lobes->gains + (size_t)position;
  return gain[0] + (gain[1] - gain[0]) * (position - floor(position));
}

double tw_lobes_get_leakage(const TwLobes *lobes, double bins, size_t length) {
  /* The last two bins of the envelope may not hold a whole sidelobe. */
  size_t last = lobes->n_steps - 2 * TW_LOBES_STEPS_PER_BIN;
  double position = fabs(bins) * TW_LOBES_STEPS_PER_BIN;
  if (position <= last)
    return lobes->envelope[(size_t)position];
  double far = MAX(lobes->envelope[last], ROUNDING_FLOOR);
  double slope = log2(MAX(lobes->envelope[last / 2], ROUNDING_FLOOR) / far);
  /* The bins lie on a circle, and sidelobes fall with the chord rather than with the arc. */
  double chord = length / G_PI * fabs(sin(G_PI * bins / length));
  return far * pow(last / (chord * TW_LOBES_STEPS_PER_BIN), CLAMP(slope, 1, 3)) +
         lobes->edge / (G_PI * chord);
}

double tw_lobes_find_beta(double sidelobe_db, size_t length) {
  double low = 0, high = 32; /* 32 is well past TW_LOWEST_SIDELOBE_DB */
  for (int i = 0; i < BISECTIONS; i++) {
    TwWindow window = {TW_WINDOW_KAISER, (low + high) / 2};
    g_autoptr(TwLobes) lobes = tw_lobes_new(&window, length);
    if (lobes->sidelobe_db > sidelobe_db)
      low = window.beta;
    else
      high = window.beta;
  }
  return ceil(low * 100) / 100;
}
