#include "document/tw-advice.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_COVERAGE 0.7

char *tw_advice_on_padding(const TwOrigin *origin) {
  if (origin->window_length == origin->settings.size)
    return NULL;
  return g_strdup_printf(
      _("The selection’s length is %zu, so it is padded with zeros to N = %zu. That draws a "
        "smoother curve, but the resolution stays %.4g Hz."),
      origin->window_length, origin->settings.size, origin->sample_rate / origin->window_length);
}

gboolean tw_advice_wants_whole_frame(const TwSpectrum *spectrum) {
  return spectrum->coverage < LEAST_COVERAGE;
}

void tw_advice_add(GPtrArray *sentences, const TwSpectrum *spectrum, const TwCurve *curve,
                   gboolean has_unresolved_peak) {
  if (tw_advice_wants_whole_frame(spectrum))
    /* xgettext:c-format */
    g_ptr_array_add(
        sentences,
        g_strdup_printf(
            _("The frames miss or fade %.0f%% of the selection’s energy, which lies near "
              "its ends or between them. For a transient or an impulse response, set N "
              "to “whole” (-N whole), with a rectangular window."),
            floor(100 * (1 - spectrum->coverage))));
  char *padding = tw_advice_on_padding(&spectrum->origin);
  if (padding)
    g_ptr_array_add(sentences, padding);
  if (curve && curve->smoothing != TW_SMOOTHING_NONE)
    g_ptr_array_add(
        sentences,
        g_strdup(_("Smoothing averages the bins, so a tone reads lower than it is. It is not a "
                   "band level: for that, use Bands (twiddle-cli bands).")));
  if (has_unresolved_peak)
    g_ptr_array_add(
        sentences,
        g_strdup(_("Something strong lies too near 0 Hz for so short a selection to resolve, and "
                   "is not among the peaks. Select more.")));
}
