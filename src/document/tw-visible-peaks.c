#include "document/tw-visible-peaks.h"

#include "analysis/tw-peak-list.h"
#include "document/tw-job.h"

enum {
  GRACE_MS = 120
};

typedef struct {
  TwSource *source;
  TwSpectrum *spectrum;
  TwBand band;
} Request;

struct TwVisiblePeaks {
  void (*on_changed)(gpointer owner);
  gpointer owner;
  TwJobSlot *slot;
  Request asked; /* it keeps its spectrum, which is NULL if nothing is asked; not its source */
  GArray *peaks;
};

static void request_free(gpointer data) {
  Request *request = data;
  g_clear_pointer(&request->source, tw_source_unref);
  tw_spectrum_unref(request->spectrum);
  g_free(request);
}

static gpointer find_peaks(TwJob *job, gpointer data, GError **error) {
  const Request *request = data;
  if (request->band.low >= request->band.high)
    return g_array_new(FALSE, FALSE, sizeof(TwPeak));
  TwSettings settings = request->spectrum->origin.settings;
  settings.band = request->band;
  gboolean has_unresolved = FALSE;
  return tw_peak_list_measure(request->source, request->spectrum, &settings, TW_LISTED_PEAKS,
                              &has_unresolved,
                              &(TwMonitor){.cancellable = tw_job_get_cancellable(job)}, error);
}

static void take_peaks(gpointer data, gpointer peaks, gboolean is_final) {
  TwVisiblePeaks *self = data;
  g_clear_pointer(&self->peaks, g_array_unref);
  self->peaks = peaks;
  self->on_changed(self->owner);
}

/* The findings' own list is still right, and stands in. */
static void on_failed(gpointer self, const GError *error) {
  take_peaks(self, NULL, TRUE);
}

TwVisiblePeaks *tw_visible_peaks_new(void (*on_changed)(gpointer owner), gpointer owner) {
  static const TwJobClass job_class = {
      .run = find_peaks,
      .free_request = request_free,
      .free_result = (GDestroyNotify)g_array_unref,
      .deliver = take_peaks,
      .fail = on_failed,
      .grace_ms = GRACE_MS,
  };
  TwVisiblePeaks *self = g_new(TwVisiblePeaks, 1);
  *self = (TwVisiblePeaks){
      .on_changed = on_changed, .owner = owner, .slot = tw_job_slot_new(&job_class, self)};
  return self;
}

void tw_visible_peaks_forget(TwVisiblePeaks *self) {
  tw_job_slot_cancel(self->slot);
  g_clear_pointer(&self->asked.spectrum, tw_spectrum_unref);
  g_clear_pointer(&self->peaks, g_array_unref);
}

void tw_visible_peaks_free(TwVisiblePeaks *self) {
  tw_visible_peaks_forget(self);
  tw_job_slot_free(self->slot);
  g_free(self);
}

void tw_visible_peaks_cancel(TwVisiblePeaks *self) {
  if (!tw_job_slot_is_busy(self->slot))
    return;
  tw_visible_peaks_forget(self);
  self->on_changed(self->owner);
}

TwBand tw_visible_peaks_get_band(const TwSettings *settings, double sample_rate) {
  const TwView *view = &settings->view;
  TwBand band = tw_settings_get_band(settings, tw_full_band, sample_rate);
  band.low = MAX(band.low, view->min_frequency);
  band.high = view->max_frequency > 0 ? MIN(band.high, view->max_frequency) : band.high;
  band.low = MIN(band.low, band.high);
  return band;
}

static gboolean have_same_bins(const TwSpectrum *a, const TwSpectrum *b) {
  return a->origin.settings.size == b->origin.settings.size &&
         a->origin.n_traces == b->origin.n_traces && a->origin.sample_rate == b->origin.sample_rate;
}

void tw_visible_peaks_update(TwVisiblePeaks *self, TwSource *source, const TwFindings *findings,
                             const TwSettings *settings) {
  TwSpectrum *spectrum = findings->spectrum;
  const TwView *view = &settings->view;
  gboolean is_zoomed = view->min_frequency > 0 || view->max_frequency > 0;
  /* A list that is a moment old may stay, unless its bins would point to the wrong places. */
  if (self->asked.spectrum && (!is_zoomed || !have_same_bins(self->asked.spectrum, spectrum))) {
    tw_visible_peaks_forget(self);
    self->on_changed(self->owner);
  }
  TwBand band = tw_visible_peaks_get_band(settings, spectrum->origin.sample_rate);
  Request *asked = &self->asked;
  if (!is_zoomed || (spectrum == asked->spectrum && (!source || source == asked->source) &&
                     band.low == asked->band.low && band.high == asked->band.high))
    return;
  g_clear_pointer(&asked->spectrum, tw_spectrum_unref);
  *asked = (Request){.source = source, .spectrum = tw_spectrum_ref(spectrum), .band = band};
  Request request = {.source = source ? tw_source_ref(source) : NULL,
                     .spectrum = tw_spectrum_ref(spectrum),
                     .band = band};
  tw_job_slot_run(self->slot, g_memdup2(&request, sizeof request));
}

GArray *tw_visible_peaks_get(const TwVisiblePeaks *self, const TwFindings *findings) {
  return self->peaks ?: findings->peaks;
}

gboolean tw_visible_peaks_is_busy(const TwVisiblePeaks *self) {
  return tw_job_slot_is_busy(self->slot);
}
