#include "learn/lessons/bin/tw-bin-readout.h"

#include "learn/tw-pen-text.h"

#include <glib/gi18n.h>

/* A sum that is only rounding error has no phase to speak of, and no digits worth showing. */
static double complex significant_sum(const TwBinModel *model, size_t count) {
  const TwLessonSignal *signal = model->signal;
  double complex sum = tw_bin_model_get_sum(model, count);
  return !signal->sample_rate && cabs(sum) < 1e-7 * signal->peak * signal->size ? 0 : sum;
}

static double degrees_of(double complex z) {
  return tw_rounded(carg(z) * 180 / G_PI, 1);
}

void tw_bin_readout_draw(const TwPen *pen, TwRect box, const TwBinModel *model, size_t count) {
  TwColor color = pen->theme->hues[TW_RESULT_HUE], plain = pen->theme->foreground;
  double complex sum = significant_sum(model, count), mean = sum / MAX(count, 1);
  int decimals = tw_decimals_for(cabs(sum));
  g_autofree char *sum_text = tw_complex_format(sum, decimals);
  g_autofree char *mean_text = tw_complex_format(mean, tw_decimals_for(cabs(mean)));
  tw_pen_write_line(pen, &box, color, "<b>Σ = %s</b>", sum_text);
  tw_pen_write_line(pen, &box, color, "● Σ / %zu = %s", MAX(count, 1), mean_text);
  tw_pen_write_line(pen, &box, plain, _("Magnitude: %.*f"), decimals, cabs(sum));
  if (sum != 0)
    tw_pen_write_line(pen, &box, plain, _("Phase: %.1f°"), degrees_of(sum));
}

static char *describe_term(const TwBinModel *model, size_t n) {
  const TwLessonSignal *signal = model->signal;
  int decimals = tw_decimals_for(signal->peak);
  g_autofree char *value = tw_complex_format(signal->samples[n], decimals);
  g_autofree char *sample =
      signal->is_complex
          ? g_strdup_printf("(%s)", value)
          : tw_text_format("%.*f", decimals, tw_rounded(crealf(signal->samples[n]), decimals));
  g_autofree char *wave = tw_complex_format(tw_bin_model_get_wave(model, n), 2);
  g_autofree char *term = tw_complex_format(tw_bin_model_get_term(model, n), decimals);
  /* Translators: a sample's number, then its value times the probe's, and their product. */
  return g_strdup_printf(_("Sample %zu adds %s × (%s) = %s."), n, sample, wave, term);
}

char *tw_bin_readout_describe(const TwBinModel *model, size_t count, gboolean as_density) {
  const TwLessonSignal *signal = model->signal;
  if (count == 0)
    return g_strdup(_("The sum starts at zero. Step forward to add the first sample."));
  if (count < signal->size)
    return describe_term(model, count - 1);

  double complex sum = significant_sum(model, count);
  double amplitude = cabs(sum) * tw_lesson_signal_gain(signal, model->frequency);
  int decimals = tw_decimals_for(cabs(sum));
  if (signal->sample_rate)
    return tw_text_format(
        _("At k = %.2f, or %.1f Hz, the sum has magnitude %.*f and phase %.1f°. "
          "In this frame, that is a level of %.2f %s, with no calibration or weighting."),
        model->frequency, model->frequency * signal->sample_rate / signal->size, decimals,
        cabs(sum), degrees_of(sum),
        as_density ? tw_lesson_signal_density(signal, model->frequency, cabs(sum))
                   : tw_amplitude_level(amplitude),
        as_density ? "dBFS/Hz" : "dBFS");
  if (sum == 0)
    return tw_text_format(_("At k = %.2f the products cancel, and the sum is zero."),
                          model->frequency);
  return tw_text_format(
      _("At k = %.2f the sum has magnitude %.*f and phase %.1f°. That is an amplitude of %.*f."),
      model->frequency, decimals, cabs(sum), degrees_of(sum), tw_decimals_for(amplitude),
      amplitude);
}
