#include "plot/tw-axis.h"

#include "base/tw-number.h"
#include "plot/tw-text.h"

#include <math.h>

/* Lets a tick that rounding put just outside the axis count as inside. */
#define SLACK 1e-9

static double warp(const TwAxis *axis, double value) {
  return axis->is_log ? log(MAX(value, G_MINDOUBLE)) : value;
}

static double unwarp(const TwAxis *axis, double position) {
  return axis->is_log ? exp(position) : position;
}

double tw_axis_to_fraction(const TwAxis *axis, double value) {
  double low = warp(axis, axis->min);
  return (warp(axis, value) - low) / (warp(axis, axis->max) - low);
}

double tw_axis_from_fraction(const TwAxis *axis, double fraction) {
  double low = warp(axis, axis->min);
  return unwarp(axis, low + fraction * (warp(axis, axis->max) - low));
}

void tw_axis_move(TwAxis *axis, double zoom, double anchor, double shift, TwAxisLimits limits) {
  double least_zoom = (axis->max - axis->min) / limits.narrowest;
  double low = warp(axis, axis->min), span = warp(axis, axis->max) - low;
  double lowest = warp(axis, limits.min), highest = warp(axis, limits.max);
  double new_span = MIN(span / MIN(zoom, MAX(least_zoom, 1)), highest - lowest);
  low += anchor * (span - new_span) + shift * new_span;
  axis->min = low <= lowest ? limits.min : unwarp(axis, MIN(low, highest - new_span));
  axis->max = low + new_span >= highest ? limits.max : unwarp(axis, MAX(low, lowest) + new_span);
  if (new_span >= (highest - lowest) * (1 - SLACK)) {
    axis->min = limits.min;
    axis->max = limits.max;
  }
}

static int decimals_for(double step) {
  return MAX(0, (int)ceil(-log10(step) - SLACK));
}

static char *format_power(int base, int exponent) {
  static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  int size = abs(exponent) % 100;
  return g_strdup_printf("%d%s%s%s", base, exponent < 0 ? "⁻" : "",
                         size > 9 ? digits[size / 10] : "", digits[size % 10]);
}

/* `step` is the distance to the next label, which decides how many digits matter. */
static char *format_label(const TwAxis *axis, double value, double step) {
  if (axis->style == TW_TICKS_CLOCK)
    return tw_number_format_time(value, decimals_for(step));
  if (axis->style == TW_TICKS_DURATION && value != 0)
    return tw_number_format_duration(value);
  if (axis->style == TW_TICKS_BINARY && value > 65536)
    return format_power(2, (int)lround(log2(value)));
  if (axis->style == TW_TICKS_SI && fabs(value) >= 1e6 && step >= 1e5)
    return tw_text_format("%gM", value / 1e6);
  if (axis->style == TW_TICKS_SI && fabs(value) >= 1e3 && step >= 100)
    return tw_text_format("%gk", value / 1e3);
  if (axis->is_log && value < 1e-3 && fabs(remainder(log10(value), 1)) < SLACK)
    return format_power(10, (int)lround(log10(value)));
  return tw_text_format("%.*f", value == 0 ? 0 : decimals_for(step), value);
}

/* A step of 0 makes a minor tick. */
static void add_tick(const TwAxis *axis, double value, double step, TwTick *ticks, int *count) {
  double fraction = tw_axis_to_fraction(axis, value);
  if (*count == TW_MAX_TICKS || !(fraction > -SLACK && fraction < 1 + SLACK))
    return;
  g_autofree char *label = step > 0 ? format_label(axis, value, step) : NULL;
  ticks[*count].value = value;
  g_strlcpy(ticks[(*count)++].label, label ?: "", sizeof ticks->label);
}

double tw_axis_round_up(double value) {
  double decade = pow(10, floor(log10(value))), leading = value / decade * (1 - SLACK);
  return decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static double round_step(const TwAxis *axis, double least) {
  static const double clock_steps[] = {15, 30, 60, 120, 300, 600, 900, 1800, 3600};
  if (axis->style == TW_TICKS_WHOLE)
    least = MAX(least, 1);
  double unit = 1;
  if (axis->style == TW_TICKS_CLOCK && least > 10) {
    for (size_t i = 0; i < G_N_ELEMENTS(clock_steps); i++)
      if (clock_steps[i] >= least)
        return clock_steps[i];
    unit = 3600;
  }
  return unit * tw_axis_round_up(least / unit);
}

static void add_time_unit(TwTick *tick) {
  const char *unit = tick->value < 60 ? " s" : tick->value < 3600 ? " min" : " h";
  g_strlcat(tick->label, unit, sizeof tick->label);
}

static int get_even_ticks(const TwAxis *axis, double n_labels, TwTick *ticks) {
  double step = round_step(axis, (axis->max - axis->min) / n_labels);
  double first = floor(axis->min / step);
  int count = 0;
  for (int i = 0; i < TW_MAX_TICKS && (first + i - 1) * step < axis->max; i++)
    add_tick(axis, (first + i) * step + 0.0, step, ticks, &count);
  if (axis->style == TW_TICKS_CLOCK && !axis->title && count > 0)
    add_time_unit(&ticks[count - 1]);
  return count;
}

static int get_decade_ticks(const TwAxis *axis, double n_labels, TwTick *ticks) {
  double labels_per_decade = n_labels / log10(axis->max / axis->min);
  int stride = (int)ceil(1 / labels_per_decade), count = 0;
  for (int exponent = (int)floor(log10(axis->min)); exponent <= log10(axis->max) + SLACK;
       exponent++) {
    double decade = pow(10, exponent);
    for (int digit = 1; digit <= (labels_per_decade < 1.5 ? 1 : 9); digit++) {
      gboolean is_labelled = digit == 1 ? exponent % stride == 0
                                        : (digit == 2 || digit == 5) && labels_per_decade >= 2.5;
      add_tick(axis, digit * decade, is_labelled ? decade : 0, ticks, &count);
    }
  }
  return count;
}

static int get_binary_ticks(const TwAxis *axis, double n_labels, TwTick *ticks) {
  int stride = MAX(1, (int)ceil(log2(axis->max / axis->min) / n_labels)), count = 0;
  for (int exponent = 0; ldexp(1, exponent - 1) < axis->max; exponent++)
    add_tick(axis, ldexp(1, exponent), exponent % stride == 0, ticks, &count);
  return count;
}

int tw_axis_get_ticks(const TwAxis *axis, double n_labels, TwTick ticks[TW_MAX_TICKS]) {
  n_labels = MAX(n_labels, 2);
  if (axis->style == TW_TICKS_NONE || !(axis->max > axis->min))
    return 0;
  if (axis->style == TW_TICKS_BINARY)
    return get_binary_ticks(axis, n_labels, ticks);
  if (axis->is_log && axis->max >= 10 * axis->min)
    return get_decade_ticks(axis, n_labels, ticks);
  return get_even_ticks(axis, n_labels, ticks);
}
