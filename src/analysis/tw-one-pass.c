#include "analysis/tw-one-pass.h"

TwSpectrogram *tw_one_pass_run(TwOnePass *pass, const TwMonitor *monitor, GError **error) {
  g_autoptr(TwSpectrogram) spectrogram =
      tw_spectrogram_new(pass->source, &pass->settings, pass->most_columns, pass->most_rows, error);
  if (!spectrogram)
    return NULL;
  if (pass->after_draft && !tw_spectrogram_is_quick(spectrogram, pass->source, &pass->byproducts)) {
    pass->before_draft(pass->data);
    if (!tw_spectrogram_fill_draft(spectrogram, pass->source, monitor, error))
      return NULL;
    pass->after_draft(spectrogram, pass->data);
  }
  return tw_spectrogram_fill_with(spectrogram, pass->source, &pass->byproducts, monitor, error)
             ? g_steal_pointer(&spectrogram)
             : NULL;
}

static gboolean reads_plainly(const TwSourceInfo *info, const TwSettings *settings, TwSpan span) {
  TwSpan own = tw_settings_get_span(settings, info);
  return settings->method == TW_METHOD_PLAIN && own.start == span.start && own.count == span.count;
}

gboolean tw_one_pass_gives_spectrum(const TwSourceInfo *info, const TwSettings *settings,
                                    const TwSettings *of_spectrum) {
  return reads_plainly(info, settings, tw_settings_get_span(of_spectrum, info)) &&
         of_spectrum->average != TW_AVERAGE_QUIET &&
         !settings->is_whole == !of_spectrum->is_whole && settings->size == of_spectrum->size &&
         settings->channel == of_spectrum->channel &&
         tw_settings_get_hop(settings) == tw_settings_get_hop(of_spectrum) &&
         tw_window_equal(&settings->window, &of_spectrum->window) &&
         settings->algorithm == of_spectrum->algorithm &&
         g_str_equal(settings->backend, of_spectrum->backend);
}

gboolean tw_one_pass_gives_waveform(const TwSourceInfo *info, const TwSettings *settings,
                                    TwSpan span) {
  return reads_plainly(info, settings, span) && settings->algorithm == TW_ALGORITHM_TUNED &&
         settings->overlap <= tw_default_settings.overlap;
}
