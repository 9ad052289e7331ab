#include "analysis/tw-scaling.h"

#include <glib/gi18n.h>
#include <math.h>

/* The poles of IEC 61672-1, annex E. */
#define POLE_1_HZ 20.598997
#define POLE_2_HZ 107.65265
#define POLE_3_HZ 737.86223
#define POLE_4_HZ 12194.217
#define UNITY_HZ 1000.0

const TwName tw_scale_names[] = {{"dbfs", N_("dBFS")}, {"dbfs/hz", N_("dBFS/Hz")}, {0}};
/* Translators: frequency weightings of a sound level. */
const TwName tw_weighting_names[] = {
    {"z", N_("None (Z)")}, {"a", N_("A-weighted")}, {"c", N_("C-weighted")}, {0}};

const TwScaling tw_plain_dbfs = {.scale = TW_SCALE_DBFS};

/* In power. */
static double high_pass(double frequency, double pole) {
  return frequency * frequency / (frequency * frequency + pole * pole);
}

static double weigh(TwWeighting weighting, double frequency) {
  double band_pass = high_pass(frequency, POLE_1_HZ) * (1 - high_pass(frequency, POLE_4_HZ));
  double c = band_pass * band_pass;
  return weighting == TW_WEIGHTING_C
             ? c
             : c * high_pass(frequency, POLE_2_HZ) * high_pass(frequency, POLE_3_HZ);
}

double tw_scaling_get_gain(const TwScaling *scaling, double frequency) {
  double db = scaling->calibration_db -
              (scaling->microphone ? tw_microphone_get_gain_db(scaling->microphone, frequency) : 0);
  double gain = db == 0 ? 1 : exp10(db / 10);
  if (scaling->weighting == TW_WEIGHTING_Z)
    return gain;
  return gain * weigh(scaling->weighting, frequency) / weigh(scaling->weighting, UNITY_HZ);
}

void tw_scaling_copy_calibration(TwScaling *to, const TwScaling *from) {
  TwScaling copy = *from;
  copy.scale = to->scale;
  copy.weighting = to->weighting;
  *to = copy;
}

const char *tw_scaling_get_rms_unit(const TwScaling *scaling) {
  if (!scaling->is_calibrated)
    return "dBFS";
  return *scaling->unit ? scaling->unit : "dB";
}

char *tw_scaling_dup_unit(const TwScaling *scaling) {
  static const char *const marks[] = {
      [TW_WEIGHTING_Z] = "", [TW_WEIGHTING_A] = " (A)", [TW_WEIGHTING_C] = " (C)"};
  return g_strconcat(tw_scaling_get_rms_unit(scaling),
                     scaling->scale == TW_SCALE_DENSITY ? "/Hz" : "", marks[scaling->weighting],
                     NULL);
}

char *tw_scaling_describe_calibration(const TwScaling *scaling) {
  g_autofree char *level = scaling->is_calibrated
                               ? g_strdup_printf("0 dBFS = %.2f %s", scaling->calibration_db,
                                                 tw_scaling_get_rms_unit(scaling))
                               : NULL;
  if (!scaling->microphone)
    return g_steal_pointer(&level);
  g_autofree char *name = g_filename_display_basename(scaling->microphone->path);
  /* Translators: %s is the name of a microphone's calibration file. */
  g_autofree char *microphone = g_strdup_printf(_("microphone “%s”"), name);
  return level ? g_strconcat(level, " · ", microphone, NULL) : g_steal_pointer(&microphone);
}

double tw_power_to_db(double power) {
  return power > 1e-30 ? 10 * log10(power) : TW_SILENCE_DB;
}

double tw_power_to_reading(double power) {
  double db = tw_power_to_db(power);
  return db > TW_SILENCE_DB ? db : NAN;
}
