#include "analysis/tw-scaling.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_scale_names[] = {{"dbfs", N_("dBFS")}, {"dbfs/hz", N_("dBFS/Hz")}, {0}};

const TwScaling tw_plain_dbfs = {.scale = TW_SCALE_DBFS};

char *tw_scaling_dup_unit(const TwScaling *scaling) {
  return g_strdup(_(tw_scale_names[scaling->scale].label));
}

double tw_power_to_db(double power) {
  return power > 1e-30 ? 10 * log10(power) : TW_SILENCE_DB;
}
