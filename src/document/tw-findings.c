#include "document/tw-findings.h"

TwFindings *tw_findings_copy(const TwFindings *findings) {
  TwFindings *copy = g_new(TwFindings, 1);
  *copy = (TwFindings){
      tw_curve_ref(findings->curve),
      findings->reference ? tw_curve_ref(findings->reference) : NULL,
      g_array_ref(findings->peaks),
      findings->distortion ? g_array_ref(findings->distortion) : NULL,
  };
  return copy;
}

void tw_findings_free(TwFindings *findings) {
  g_clear_pointer(&findings->curve, tw_curve_unref);
  g_clear_pointer(&findings->reference, tw_curve_unref);
  g_clear_pointer(&findings->peaks, g_array_unref);
  g_clear_pointer(&findings->distortion, g_array_unref);
  g_free(findings);
}
