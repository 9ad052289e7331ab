#include "document/tw-findings.h"

#include "analysis/tw-peak-list.h"
#include "document/tw-advice.h"

TwFindings *tw_findings_new(void) {
  return g_new0(TwFindings, 1);
}

TwFindings *tw_findings_copy(const TwFindings *findings) {
  TwFindings *copy = g_new(TwFindings, 1);
  *copy = (TwFindings){
      .spectrum = findings->spectrum ? tw_spectrum_ref(findings->spectrum) : NULL,
      .curve = findings->curve ? tw_curve_ref(findings->curve) : NULL,
      .reference = findings->reference ? tw_curve_ref(findings->reference) : NULL,
      .held = findings->held ? tw_curve_ref(findings->held) : NULL,
      .peaks = findings->peaks ? g_array_ref(findings->peaks) : NULL,
      .has_unresolved_peak = findings->has_unresolved_peak,
      .levels = findings->levels ? tw_levels_ref(findings->levels) : NULL,
      .bands = findings->bands ? tw_bands_ref(findings->bands) : NULL,
      .distortion = findings->distortion ? tw_distortion_ref(findings->distortion) : NULL,
      .response = findings->response ? tw_response_ref(findings->response) : NULL,
  };
  return copy;
}

void tw_findings_free(TwFindings *findings) {
  tw_findings_forget(findings, TW_RESULT_ALL);
  g_free(findings);
}

void tw_findings_forget(TwFindings *findings, TwResults stale) {
  if (stale & TW_RESULT_SPECTRUM) {
    g_clear_pointer(&findings->spectrum, tw_spectrum_unref);
    stale |= TW_RESULT_CURVE | TW_RESULT_PEAKS;
  }
  if (stale & TW_RESULT_CURVE) {
    g_clear_pointer(&findings->curve, tw_curve_unref);
    g_clear_pointer(&findings->reference, tw_curve_unref);
    g_clear_pointer(&findings->held, tw_curve_unref);
  }
  if (stale & TW_RESULT_PEAKS)
    g_clear_pointer(&findings->peaks, g_array_unref);
  if (stale & TW_RESULT_LEVELS)
    g_clear_pointer(&findings->levels, tw_levels_unref);
  if (stale & TW_RESULT_BANDS)
    g_clear_pointer(&findings->bands, tw_bands_unref);
  if (stale & TW_RESULT_DISTORTION)
    g_clear_pointer(&findings->distortion, tw_distortion_unref);
  if (stale & TW_RESULT_RESPONSE)
    g_clear_pointer(&findings->response, tw_response_unref);
}

static gboolean make_curves(TwFindings *findings, const TwQuery *query, GError **error) {
  findings->curve = tw_curve_new(findings->spectrum, &query->settings, error);
  if (!findings->curve || !query->reference)
    return findings->curve != NULL;
  findings->reference = tw_curve_new(query->reference, &query->settings, error);
  return findings->reference != NULL;
}

static gboolean complete_spectrum(TwFindings *findings, const TwQuery *query, TwResults wanted,
                                  const TwMonitor *monitor, GError **error) {
  if (!findings->spectrum)
    findings->spectrum =
        query->is_draft ? tw_spectrum_compute_draft(query->source, &query->settings, monitor, error)
                        : tw_spectrum_compute(query->source, &query->settings, monitor, error);
  if (!findings->spectrum ||
      (wanted & TW_RESULT_CURVE && !findings->curve && !make_curves(findings, query, error)))
    return FALSE;
  if (!(wanted & TW_RESULT_PEAKS) || findings->peaks)
    return TRUE;
  findings->peaks = tw_peak_list_measure(findings->spectrum->origin.is_draft ? NULL : query->source,
                                         findings->spectrum, &query->settings, query->n_peaks,
                                         &findings->has_unresolved_peak, monitor, error);
  return findings->peaks != NULL;
}

gboolean tw_findings_complete(TwFindings *findings, const TwQuery *query, TwResults wanted,
                              const TwMonitor *monitor, GError **error) {
  TwSource *source = query->source;
  const TwSettings *settings = &query->settings;
  if (wanted & (TW_RESULT_SPECTRUM | TW_RESULT_CURVE | TW_RESULT_PEAKS) &&
      !complete_spectrum(findings, query, wanted, monitor, error))
    return FALSE;
  if (wanted & TW_RESULT_LEVELS && !findings->levels &&
      !(findings->levels = tw_levels_measure(source, settings, monitor, error)))
    return FALSE;
  if (wanted & TW_RESULT_BANDS && !findings->bands &&
      !(findings->bands = tw_bands_measure(source, settings, monitor, error)))
    return FALSE;
  TwBand usual = query->is_full_band ? tw_full_band : tw_audible_band;
  if (wanted & TW_RESULT_DISTORTION && !findings->distortion &&
      !(findings->distortion = tw_distortion_measure(source, settings, usual, monitor, error)))
    return FALSE;
  if (wanted & TW_RESULT_RESPONSE && !findings->response &&
      !(findings->response =
            tw_response_measure(source, query->stimulus, settings, monitor, error)))
    return FALSE;
  return TRUE;
}

static void add_warnings(GPtrArray *warnings, const TwOrigin *origin) {
  for (char **warning = origin->warnings; *warning; warning++)
    if (!g_ptr_array_find_with_equal_func(warnings, *warning, g_str_equal, NULL))
      g_ptr_array_add(warnings, g_strdup(*warning));
}

GStrv tw_findings_dup_warnings(const TwFindings *findings) {
  GPtrArray *warnings = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  if (findings->spectrum)
    add_warnings(warnings, &findings->spectrum->origin);
  if (findings->levels)
    add_warnings(warnings, &findings->levels->origin);
  if (findings->bands)
    add_warnings(warnings, &findings->bands->origin);
  if (findings->distortion)
    add_warnings(warnings, &findings->distortion->origin);
  if (findings->response)
    add_warnings(warnings, &findings->response->origin);
  if (findings->spectrum && !findings->spectrum->origin.is_draft)
    tw_advice_add(warnings, findings->spectrum, findings->curve,
                  findings->peaks && findings->has_unresolved_peak);
  return (GStrv)g_ptr_array_free(warnings, FALSE);
}
