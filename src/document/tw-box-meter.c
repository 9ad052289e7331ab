#include "document/tw-box-meter.h"

#include "analysis/tw-energy.h"
#include "document/tw-job.h"
#include "document/tw-options.h"

#include <glib/gi18n.h>
#include <math.h>

#define BINS_IN_BAND 32.0
#define WIDEST_BIN_HZ 2.0
/* Duration × bandwidth. Under this, much of a tone in the box's middle would fall outside it. */
#define SMALLEST_AREA 4.0

enum {
  REST_MS = 100 /* a box that is still being dragged is not worth measuring */
};

typedef struct {
  TwSource *source;
  TwSettings settings; /* the box is their selection and band */
} Request;

struct _TwBoxMeter {
  GObject parent;
  TwDocument *document;
  TwJobSlot *slot;
  guint timer;
  Request asked;  /* its source only tells requests apart, and is NULL if there is no box */
  GArray *levels; /* of doubles, in dB */
  char *reason;   /* why there are none */
};

G_DEFINE_FINAL_TYPE(TwBoxMeter, tw_box_meter, G_TYPE_OBJECT)

static guint changed_signal;

static void request_free(gpointer request) {
  tw_source_unref(((Request *)request)->source);
  g_free(request);
}

static gpointer measure(TwJob *job, gpointer data, GError **error) {
  const Request *request = data;
  const TwSettings *settings = &request->settings;
  double bin_width = MIN((settings->band.high - settings->band.low) / BINS_IN_BAND, WIDEST_BIN_HZ);
  g_autoptr(TwEnergy) energy =
      tw_energy_measure(request->source, settings, bin_width,
                        &(TwMonitor){.cancellable = tw_job_get_cancellable(job)}, error);
  if (!energy)
    return NULL;
  GArray *levels = g_array_new(FALSE, FALSE, sizeof(double));
  for (int trace = 0; trace < energy->spectrum->origin.n_traces; trace++) {
    double level =
        tw_power_to_reading(tw_energy_sum(energy, trace, settings->band, &settings->scaling));
    g_array_append_val(levels, level);
  }
  return levels;
}

static void set_result(TwBoxMeter *self, GArray *levels, const char *reason) {
  g_clear_pointer(&self->levels, g_array_unref);
  g_free(self->reason);
  self->levels = levels;
  self->reason = g_strdup(reason);
  g_signal_emit(self, changed_signal, 0);
}

static void take_levels(gpointer self, gpointer levels, gboolean is_final) {
  set_result(self, levels, NULL);
}

static void on_failed(gpointer self, const GError *error) {
  set_result(self, NULL, error->message);
}

static void start(gpointer data) {
  TwBoxMeter *self = data;
  self->timer = 0;
  tw_source_ref(self->asked.source);
  tw_job_slot_run(self->slot, g_memdup2(&self->asked, sizeof self->asked));
}

static void update(TwBoxMeter *self) {
  const TwBand *box = tw_document_get_box(self->document);
  Request request = {.source = box ? tw_document_get_source(self->document) : NULL,
                     .settings = *tw_document_get_settings(self->document)};
  request.settings.band = box ? *box : tw_full_band;
  request.settings.scaling.scale = TW_SCALE_DBFS;
  if (request.source == self->asked.source &&
      (!box || !(tw_options_compare(&self->asked.settings, &request.settings) & TW_RESULT_LEVELS)))
    return;
  self->asked = request;
  tw_job_slot_cancel(self->slot);
  g_clear_handle_id(&self->timer, g_source_remove);
  const char *reason = NULL;
  if (box) {
    const TwSourceInfo *info = tw_source_get_info(request.source);
    double duration = tw_settings_get_span(&request.settings, info).count / info->sample_rate;
    if (duration * (box->high - box->low) < SMALLEST_AREA)
      reason = _("too small for a level");
    else
      self->timer = g_timeout_add_once(REST_MS, start, self);
  }
  set_result(self, NULL, reason);
}

static void finalize(GObject *object) {
  TwBoxMeter *self = TW_BOX_METER(object);
  tw_job_slot_free(self->slot);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->levels, g_array_unref);
  g_free(self->reason);
  g_object_unref(self->document);
  G_OBJECT_CLASS(tw_box_meter_parent_class)->finalize(object);
}

static void tw_box_meter_class_init(TwBoxMeterClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  changed_signal = g_signal_new("changed", TW_TYPE_BOX_METER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_box_meter_init(TwBoxMeter *self) {
  static const TwJobClass job_class = {
      .run = measure,
      .free_request = request_free,
      .free_result = (GDestroyNotify)g_array_unref,
      .deliver = take_levels,
      .fail = on_failed,
  };
  self->slot = tw_job_slot_new(&job_class, self);
}

TwBoxMeter *tw_box_meter_new(TwDocument *document) {
  TwBoxMeter *self = g_object_new(TW_TYPE_BOX_METER, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  return self;
}

char *tw_box_meter_describe(TwBoxMeter *self, int trace) {
  if (!self->levels || (guint)trace >= self->levels->len)
    return g_strdup(self->reason);
  double level = g_array_index(self->levels, double, trace);
  if (isnan(level))
    return g_strdup(_("silent"));
  g_autofree char *unit = tw_scaling_dup_unit(&self->asked.settings.scaling);
  return g_strdup_printf("%s%.1f %s", level < 0 ? "−" : "", fabs(level), unit);
}
