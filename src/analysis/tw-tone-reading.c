#include "analysis/tw-tone-reading.h"

#include <glib/gi18n.h>

const TwName tw_tone_kind_names[] = {
    {"none", N_("No steady tone")}, {"tone", N_("Tone")}, {"two-tone", N_("Two tones")}, {0}};
const TwName tw_imd_method_names[] = {
    {"smpte", N_("SMPTE")}, {"difference-tone", N_("difference tone")}, {0}};

const char *tw_tone_fault_explain(TwToneFault fault) {
  static const char *const sentences[] = {
      [TW_TONE_FAULT_NOISE] = N_("No steady tone stands out of the noise."),
      [TW_TONE_FAULT_MIXED] = N_("No steady tone carries most of the power, as a test tone would. "
                                 "To measure one among other sound, name its fundamental."),
      [TW_TONE_FAULT_UNSTEADY] = N_("No steady tone: the strongest starts, stops or changes within "
                                    "the selection. Select a part where it is steady."),
      [TW_TONE_FAULT_SHORT] = N_("The selection holds fewer than 15 cycles of its strongest tone. "
                                 "Select more."),
      [TW_TONE_FAULT_MISSING] =
          N_("No steady tone lies within two percent of the fundamental that was named."),
      [TW_TONE_FAULT_BURIED] =
          N_("The named tone lies under louder sound, which hides its harmonics. Select a pause, "
             "or read the peaks with the average set to quiet."),
      [TW_TONE_FAULT_SILENT] = N_("No steady tone: the selection is silent."),
  };
  return _(sentences[fault]);
}
