#include "document/tw-findings.h"

TwFindings *tw_findings_new(void) {
  return g_new0(TwFindings, 1);
}

TwFindings *tw_findings_copy(const TwFindings *findings) {
  TwFindings *copy = g_new(TwFindings, 1);
  *copy = (TwFindings){
      .spectrum = findings->spectrum ? tw_spectrum_ref(findings->spectrum) : NULL,
      .curve = findings->curve ? tw_curve_ref(findings->curve) : NULL,
      .reference = findings->reference ? tw_curve_ref(findings->reference) : NULL,
      .peaks = findings->peaks ? g_array_ref(findings->peaks) : NULL,
      .distortion = findings->distortion ? g_array_ref(findings->distortion) : NULL,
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
  }
  if (stale & TW_RESULT_PEAKS)
    g_clear_pointer(&findings->peaks, g_array_unref);
  if (stale & (TW_RESULT_PEAKS | TW_RESULT_DISTORTION))
    g_clear_pointer(&findings->distortion, g_array_unref);
}

static gboolean make_curves(TwFindings *findings, const TwQuery *query, GError **error) {
  findings->curve = tw_curve_new(findings->spectrum, &query->settings, error);
  if (!findings->curve || !query->reference)
    return findings->curve != NULL;
  findings->reference = tw_curve_new(query->reference, &query->settings, error);
  return findings->reference != NULL;
}

gboolean tw_findings_complete(TwFindings *findings, const TwQuery *query, TwResults wanted,
                              const TwMonitor *monitor, GError **error) {
  if (wanted & TW_RESULT_DISTORTION)
    wanted |= TW_RESULT_PEAKS;
  if (!findings->spectrum) {
    findings->spectrum =
        query->is_draft ? tw_spectrum_compute_draft(query->source, &query->settings, monitor, error)
                        : tw_spectrum_compute(query->source, &query->settings, monitor, error);
    if (!findings->spectrum)
      return FALSE;
  }
  if (wanted & TW_RESULT_CURVE && !findings->curve && !make_curves(findings, query, error))
    return FALSE;
  if (wanted & TW_RESULT_PEAKS && !findings->peaks)
    findings->peaks = tw_peaks_find(findings->spectrum, query->n_peaks);
  if (wanted & TW_RESULT_DISTORTION && !findings->distortion) {
    findings->distortion =
        tw_distortion_measure(query->source, findings->spectrum, findings->peaks, monitor, error);
    return findings->distortion != NULL;
  }
  return TRUE;
}
