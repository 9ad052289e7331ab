#include "ui/compare/tw-timing-bars.h"

#include "base/tw-activity.h"
#include "bench/plots/tw-bench-brief.h"
#include "bench/runner/tw-bench.h"
#include "document/tw-job.h"
#include "ui/widgets/tw-tall-canvas.h"

#include <glib/gi18n.h>

/* The work is a spectrum of as many frames as a GPU needs to be busy, if they are quick
 * enough to time between two changes of the settings. */
#define MOST_FRAMES 256
#define MOST_FLOPS 1e8
#define BUDGET_S 0.3
#define REPEATS 7
#define STALE_OPACITY 0.45

struct _TwTimingBars {
  TwDocumentBox parent;
  TwDocument *document;
  TwJobSlot *slot;
  TwSettings timed; /* of the bars shown or on their way; its size is 0 if there are none */
  TwBenchReport *report;
  TwTallCanvas *canvas;
  GtkLabel *caption;
  GtkSpinner *spinner;
};

G_DEFINE_FINAL_TYPE(TwTimingBars, tw_timing_bars, TW_TYPE_DOCUMENT_BOX)

/* Compiling a GPU's kernels can take seconds, so the CPU's bar is shown alone meanwhile. */
static TwBenchReport *preview(const TwBenchRequest *request, GCancellable *cancellable,
                              GError **error) {
  g_autoptr(GPtrArray) cpu = tw_bench_devices_new();
  g_ptr_array_add(cpu, tw_bench_device_ref(request->devices->pdata[0]));
  TwBenchRequest alone = *request;
  alone.devices = cpu;
  TwBenchReport *report = tw_bench_run(&alone, NULL, cancellable, error);
  for (guint i = 1; report && i < request->devices->len; i++) {
    const TwBenchResult *first = tw_bench_report_at(report, 0);
    TwContender contender = {request->devices->pdata[i], first->contender.method};
    TwBenchResult *awaited = tw_bench_result_new(&contender, &first->work);
    awaited->skipped = g_strdup(contender.device->missing);
    g_ptr_array_add(report->results, awaited);
  }
  return report;
}

static gpointer measure(TwJob *job, gpointer data, GError **error) {
  TwBenchRequest *request = data;
  GCancellable *cancellable = tw_job_get_cancellable(job);
  guint stamp = 0;
  /* Starting the drivers can wait until the first picture is there. */
  if (!tw_activity_wait_for_quiet(&stamp, cancellable, error))
    return NULL;
  tw_bench_devices_add_all(request->devices, tw_backends());
  TwBenchReport *early = preview(request, cancellable, error);
  if (!early)
    return NULL;
  tw_job_post(job, early);
  return tw_bench_run(request, NULL, cancellable, error);
}

static void show_report(TwTimingBars *self, TwBenchReport *report, const char *caption) {
  g_clear_pointer(&self->report, tw_bench_report_unref);
  self->report = report;
  g_autofree char *description = report ? tw_bench_brief_describe(report) : g_strdup("");
  tw_tall_canvas_set_plot(self->canvas, tw_bench_brief_draw, tw_bench_brief_measure, report);
  tw_canvas_set_description(TW_CANVAS(self->canvas), description);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->canvas), description);
  gtk_widget_set_opacity(GTK_WIDGET(self->canvas), 1);
  gtk_label_set_text(self->caption, caption);
  gtk_spinner_set_spinning(self->spinner, tw_job_slot_is_busy(self->slot));
}

static void on_measured(gpointer self, gpointer report, gboolean is_final) {
  const TwBenchResult *first = tw_bench_report_at(report, 0);
  g_autofree char *caption = g_strdup_printf(
      /* Translators: an algorithm, a size and a number of frames. */
      ngettext("%s, N = %zu. Time for %zu frame. Pale parts are transfers.",
               "%s, N = %zu. Time per frame, in a batch of %zu. Pale parts are transfers.",
               first->work.batch),
      _(first->contender.method->label), first->work.size, first->work.batch);
  show_report(self, report, caption);
}

static void on_failed(gpointer self, const GError *error) {
  show_report(self, NULL, error->message);
}

static TwBenchRequest *new_request(const TwSettings *settings) {
  TwBenchCase one_frame = {TW_WORKLOAD_SPECTRUM, settings->size, 1};
  size_t n_frames = MOST_FRAMES;
  while (n_frames > 1 && n_frames * tw_bench_flops(settings->algorithm, &one_frame) > MOST_FLOPS)
    n_frames /= 2;

  TwBenchRequest *request = tw_bench_request_new();
  request->workload = TW_WORKLOAD_SPECTRUM;
  g_array_append_val(request->sizes, one_frame.size);
  g_array_append_val(request->batches, n_frames);
  tw_bench_request_use_only(request, tw_bench_method_for_algorithm(settings->algorithm));
  request->threads = settings->threads;
  request->overlap = settings->overlap;
  request->repeats = REPEATS;
  request->budget = BUDGET_S;
  return request;
}

static void interrupt(TwTimingBars *self) {
  if (self->slot && tw_job_slot_is_busy(self->slot)) {
    tw_job_slot_cancel(self->slot);
    self->timed.size = 0;
  }
}

static void update(TwTimingBars *self) {
  const TwSettings *now = tw_document_get_settings(self->document), *then = &self->timed;
  gboolean is_live = tw_document_is_live(self->document);
  if (is_live)
    interrupt(self);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      (now->size == then->size && now->algorithm == then->algorithm &&
       now->threads == then->threads && now->overlap == then->overlap))
    return;
  if (is_live) {
    const char *caption = _("Listening would disturb the timings, so they wait for a pause.");
    self->timed.size = 0;
    if (!g_str_equal(caption, gtk_label_get_text(self->caption)))
      show_report(self, NULL, caption);
    return;
  }
  self->timed = *now;
  gtk_widget_set_opacity(GTK_WIDGET(self->canvas), STALE_OPACITY);
  gtk_spinner_start(self->spinner);
  tw_job_slot_run(self->slot, new_request(now));
}

static void map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(tw_timing_bars_parent_class)->map(widget);
  update(TW_TIMING_BARS(widget));
}

static void unmap(GtkWidget *widget) {
  interrupt(TW_TIMING_BARS(widget));
  GTK_WIDGET_CLASS(tw_timing_bars_parent_class)->unmap(widget);
}

static void dispose(GObject *object) {
  TwTimingBars *self = TW_TIMING_BARS(object);
  g_clear_pointer(&self->slot, tw_job_slot_free);
  G_OBJECT_CLASS(tw_timing_bars_parent_class)->dispose(object);
  g_clear_pointer(&self->report, tw_bench_report_unref);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwTimingBars *self = TW_TIMING_BARS(box);
  self->document = document;
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
}

static void tw_timing_bars_class_init(TwTimingBarsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  widget_class->map = map;
  widget_class->unmap = unmap;
  g_type_ensure(TW_TYPE_TALL_CANVAS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/compare/tw-timing-bars.ui");
  gtk_widget_class_bind_template_child(widget_class, TwTimingBars, canvas);
  gtk_widget_class_bind_template_child(widget_class, TwTimingBars, caption);
  gtk_widget_class_bind_template_child(widget_class, TwTimingBars, spinner);
}

static void tw_timing_bars_init(TwTimingBars *self) {
  static const TwJobClass timing = {
      .run = measure,
      .free_request = (GDestroyNotify)tw_bench_request_free,
      .free_result = (GDestroyNotify)tw_bench_report_unref,
      .deliver = on_measured,
      .fail = on_failed,
      .is_timing = TRUE,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->slot = tw_job_slot_new(&timing, self);
}
