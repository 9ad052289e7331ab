#include "ui/compare/tw-compare-controls.h"

#include "base/tw-error.h"
#include "base/tw-number.h"
#include "base/tw-parallel.h"
#include "bench/runner/tw-bench-series.h"
#include "ui/compare/tw-choice.h"
#include "ui/compare/tw-device-list.h"
#include "ui/compare/tw-method-list.h"
#include "ui/tw-page.h"

#include <glib/gi18n.h>

#define SMALLEST_SWEPT_SIZE 16
#define DEFAULT_BUDGET_S 0.25
#define REDRAW_BUDGET_S 2.5 /* an hour of audio on a CPU */

typedef enum {
  FIELD_SIZE,
  FIELD_LARGEST_SIZE,
  FIELD_BATCH,
  FIELD_LARGEST_BATCH,
  FIELD_THREADS,
  FIELD_BUDGET, /* the only one with decimals */
  N_FIELDS,
} Field;

static const struct {
  const char *name, *label;
  double min, max;
} fields[N_FIELDS] = {
    {"size", N_("Size N"), 1, TW_MAX_SIZE},
    {"largest-size", N_("Largest N"), 2 * SMALLEST_SWEPT_SIZE, TW_MAX_SIZE},
    {"batch", N_("Batch"), 1, TW_BENCH_MAX_POINTS},
    {"largest-batch", N_("Largest batch"), 2, TW_BENCH_MAX_POINTS},
    {"threads", N_("CPU threads"), 1, TW_MAX_THREADS},
    {"budget", N_("Time budget"), TW_BENCH_MIN_BUDGET, TW_BENCH_MAX_BUDGET},
};

struct _TwCompareControls {
  TwDocumentBox parent;
  TwDocument *document;
  TwSweep sweep;
  gboolean batch_was_forced; /* a sweep over batches has replaced "One transform" */
  double values[N_FIELDS];   /* the last valid ones */
  GtkWidget *entries[N_FIELDS];
  GtkDropDown *workload;
  GtkLabel *audio_note;
  GtkCheckButton *awkward;
  TwMethodList *methods;
  TwDeviceList *devices;
};

G_DEFINE_FINAL_TYPE(TwCompareControls, tw_compare_controls, TW_TYPE_DOCUMENT_BOX)

enum {
  PROP_SWEEP = 1
};

enum {
  CHANGED,
  SUBMITTED,
  READY,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static gboolean read_field(TwCompareControls *self, Field field, GError **error) {
  const char *text = gtk_editable_get_text(GTK_EDITABLE(self->entries[field]));
  const char *label = _(fields[field].label);
  if (field == FIELD_BUDGET)
    return tw_number_parse(text, label, fields[field].min, fields[field].max, &self->values[field],
                           error);
  gint64 count = 0;
  if (!tw_number_parse_integer(text, label, fields[field].min, fields[field].max, &count, error))
    return FALSE;
  self->values[field] = count;
  return TRUE;
}

static void write_field(TwCompareControls *self, Field field, double value) {
  g_autofree char *text = g_strdup_printf("%.10g", value);
  gtk_editable_set_text(GTK_EDITABLE(self->entries[field]), text);
}

static TwWorkload get_workload(TwCompareControls *self) {
  return gtk_drop_down_get_selected(self->workload);
}

static gboolean applies(TwCompareControls *self, Field field) {
  switch (field) {
  case FIELD_SIZE:
    return self->sweep != TW_SWEEP_SIZE;
  case FIELD_LARGEST_SIZE:
    return self->sweep == TW_SWEEP_SIZE;
  case FIELD_BATCH:
    return self->sweep != TW_SWEEP_BATCH && get_workload(self) == TW_WORKLOAD_BATCH;
  case FIELD_LARGEST_BATCH:
    return self->sweep == TW_SWEEP_BATCH;
  default:
    return TRUE;
  }
}

static char *describe_audio(TwCompareControls *self) {
  TwSource *source = tw_document_get_source(self->document);
  if (get_workload(self) == TW_WORKLOAD_REDRAW)
    return source ? g_strdup_printf(
                        _("The spectrum and spectrogram of all of “%s”, after a change of β"),
                        tw_source_get_info(source)->name)
                  : g_strdup(_("A redraw is timed on a recording. Choose a file."));
  return source ? g_strdup_printf(_("The first channel of “%s”"), tw_source_get_info(source)->name)
                : g_strdup(_("No file is open, so random data stands in."));
}

static void update(TwCompareControls *self) {
  for (Field field = 0; field < N_FIELDS; field++) {
    GtkWidget *entry = self->entries[field];
    if (read_field(self, field, NULL))
      gtk_widget_remove_css_class(entry, "error");
    else
      gtk_widget_add_css_class(entry, "error");
    gtk_widget_set_visible(entry, applies(self, field));
  }
  gtk_widget_set_visible(GTK_WIDGET(self->awkward), self->sweep == TW_SWEEP_SIZE);
  g_autofree char *note = describe_audio(self);
  gtk_label_set_text(self->audio_note, note);
  gtk_widget_set_visible(GTK_WIDGET(self->audio_note), tw_workload_has_frames(get_workload(self)));
  g_signal_emit(self, signals[CHANGED], 0);
}

static void set_sweep(TwCompareControls *self, TwSweep sweep) {
  if (sweep == TW_SWEEP_BATCH && !tw_workload_has_batches(get_workload(self))) {
    gtk_drop_down_set_selected(self->workload, TW_WORKLOAD_BATCH);
    self->batch_was_forced = TRUE;
  } else if (sweep != TW_SWEEP_BATCH && self->batch_was_forced) {
    gtk_drop_down_set_selected(self->workload, TW_WORKLOAD_TRANSFORM);
  }
  self->sweep = sweep;
  g_object_notify(G_OBJECT(self), "sweep");
  update(self);
}

static void on_workload_changed(TwCompareControls *self) {
  self->batch_was_forced = FALSE;
  /* A budget that is still at its default follows the work. */
  double budget = self->values[FIELD_BUDGET];
  if (budget == DEFAULT_BUDGET_S || budget == REDRAW_BUDGET_S)
    write_field(self, FIELD_BUDGET,
                get_workload(self) == TW_WORKLOAD_REDRAW ? REDRAW_BUDGET_S : DEFAULT_BUDGET_S);
  if (self->sweep == TW_SWEEP_BATCH && !tw_workload_has_batches(get_workload(self)))
    set_sweep(self, TW_SWEEP_NONE);
  else
    update(self);
}

static void on_entry_activated(TwCompareControls *self) {
  g_signal_emit(self, signals[SUBMITTED], 0);
}

static void on_devices_ready(TwCompareControls *self) {
  g_signal_emit(self, signals[READY], 0);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_string(value, tw_sweep_names[TW_COMPARE_CONTROLS(object)->sweep].name);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  int sweep = tw_names_parse(tw_sweep_names, g_value_get_string(value), "", NULL);
  if (sweep >= 0)
    set_sweep(TW_COMPARE_CONTROLS(object), sweep);
}

static void connect_to(TwCompareControls *self, gpointer object, const char *signal,
                       void (*handler)(TwCompareControls *)) {
  g_signal_connect_object(object, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwCompareControls *self = TW_COMPARE_CONTROLS(box);
  self->document = document;
  connect_to(self, document, "source-changed", update);
  connect_to(self, self->devices, "notify::ready", on_devices_ready);
  connect_to(self, self->devices, "changed", update);
  connect_to(self, self->methods, "changed", update);
  connect_to(self, self->awkward, "toggled", update);
  connect_to(self, self->workload, "notify::selected", on_workload_changed);
  for (Field field = 0; field < N_FIELDS; field++) {
    connect_to(self, self->entries[field], "changed", update);
    connect_to(self, self->entries[field], "activate", on_entry_activated);
  }
  update(self);
}

static void tw_compare_controls_class_init(TwCompareControlsClass *klass) {
  static const char *const names[N_SIGNALS] = {"changed", "submitted", "ready"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  g_object_class_install_property(object_class, PROP_SWEEP,
                                  g_param_spec_string("sweep", NULL, NULL,
                                                      tw_sweep_names[TW_SWEEP_NONE].name,
                                                      G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], TW_TYPE_COMPARE_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 0);

  g_type_ensure(TW_TYPE_DEVICE_LIST);
  g_type_ensure(TW_TYPE_METHOD_LIST);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/org/twiddle/Twiddle/compare/tw-compare-controls.ui");
  gtk_widget_class_bind_template_child(widget_class, TwCompareControls, workload);
  gtk_widget_class_bind_template_child(widget_class, TwCompareControls, audio_note);
  gtk_widget_class_bind_template_child(widget_class, TwCompareControls, awkward);
  gtk_widget_class_bind_template_child(widget_class, TwCompareControls, methods);
  gtk_widget_class_bind_template_child(widget_class, TwCompareControls, devices);
  for (Field field = 0; field < N_FIELDS; field++)
    gtk_widget_class_bind_template_child_full(widget_class, fields[field].name, FALSE,
                                              offsetof(TwCompareControls, entries) +
                                                  field * sizeof(GtkWidget *));
}

static void tw_compare_controls_init(TwCompareControls *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  write_field(self, FIELD_THREADS, tw_parallel_workers(0, TW_MAX_THREADS));
  write_field(self, FIELD_BUDGET, DEFAULT_BUDGET_S);
}

void tw_compare_controls_add_actions(TwCompareControls *self, GActionMap *actions) {
  tw_add_property_action(actions, "sweep", self, "sweep");
  tw_add_property_action(actions, "workload", self->workload, "selected");
  tw_add_property_action(actions, "awkward", self->awkward, "active");
  for (Field field = 0; field < N_FIELDS; field++)
    tw_add_property_action(actions, fields[field].name, self->entries[field], "text");
  tw_method_list_add_actions(self->methods, actions);
}

gboolean tw_compare_controls_ensure_ready(TwCompareControls *self) {
  return tw_device_list_ensure_ready(self->devices);
}

TwSweep tw_compare_controls_get_sweep(TwCompareControls *self) {
  return self->sweep;
}

TwWorkload tw_compare_controls_get_workload(TwCompareControls *self) {
  return get_workload(self);
}

gboolean tw_compare_controls_has_gpu(TwCompareControls *self) {
  g_autoptr(GPtrArray) devices = tw_choices_list_chosen(tw_device_list_get_choices(self->devices));
  for (guint i = 0; i < devices->len; i++)
    if (((const TwBenchDevice *)devices->pdata[i])->kind == TW_DEVICE_GPU)
      return TRUE;
  return FALSE;
}

static gboolean sweeps_awkward_sizes(TwCompareControls *self) {
  return self->sweep == TW_SWEEP_SIZE && gtk_check_button_get_active(self->awkward);
}

static TwBenchCase get_pattern(TwCompareControls *self) {
  /* A sweep over sizes shows the time of one transform, so any batch can be laid over it. */
  gboolean batch_matters = applies(self, FIELD_BATCH) && self->sweep == TW_SWEEP_NONE;
  return (TwBenchCase){get_workload(self), applies(self, FIELD_SIZE) ? self->values[FIELD_SIZE] : 0,
                       batch_matters ? self->values[FIELD_BATCH] : 0};
}

/* The boxes for devices are this machine's. */
static gboolean includes(TwCompareControls *self, const TwContender *contender,
                         gboolean is_recorded) {
  return (is_recorded ||
          !tw_choices_exclude(tw_device_list_get_choices(self->devices), contender->device->id)) &&
         (contender->device->is_peer || contender->method->is_kernel ||
          !tw_choices_exclude(tw_method_list_get_choices(self->methods), contender->method->id));
}

static TwBenchReport *select_from(TwCompareControls *self, const TwBenchReport *report,
                                  const TwBenchReport *beside) {
  TwBenchCase pattern = beside && self->sweep == TW_SWEEP_NONE ? tw_bench_report_get_pattern(beside)
                                                               : get_pattern(self);
  if (self->sweep == TW_SWEEP_SIZE &&
      tw_bench_report_has_awkward_sizes(report) != sweeps_awkward_sizes(self))
    return NULL;
  g_autoptr(TwBenchReport) part = tw_bench_report_select(report, self->sweep, &pattern);
  for (guint i = part ? part->results->len : 0; i-- > 0;)
    if (!includes(self, &tw_bench_report_at(part, i)->contender, part->is_recorded))
      g_ptr_array_remove_index(part->results, i);
  return part && part->results->len ? g_steal_pointer(&part) : NULL;
}

TwBenchReport *tw_compare_controls_select(TwCompareControls *self, const GPtrArray *reports,
                                          const TwBenchReport *beside) {
  TwBenchReport *part = NULL;
  for (guint i = 0; i < reports->len && !part; i++)
    part = select_from(self, reports->pdata[i], beside);
  return part;
}

void tw_compare_controls_choose(TwCompareControls *self, TwSweep sweep,
                                const TwBenchCase *pattern) {
  self->batch_was_forced = FALSE;
  gtk_drop_down_set_selected(self->workload, pattern->workload);
  if (pattern->size)
    write_field(self, FIELD_SIZE, pattern->size);
  if (pattern->batch && pattern->workload == TW_WORKLOAD_BATCH)
    write_field(self, FIELD_BATCH, pattern->batch);
  set_sweep(self, sweep);
}

void tw_compare_controls_match(TwCompareControls *self, const TwBenchReport *report,
                               TwSweep sweep) {
  TwBenchCase pattern = tw_bench_report_get_pattern(report);
  if (sweep == TW_SWEEP_NONE)
    pattern = tw_bench_report_at(report, report->results->len / 2)->work;
  gtk_check_button_set_active(self->awkward, tw_bench_report_has_awkward_sizes(report));
  tw_compare_controls_choose(self, sweep, &pattern);
  tw_compare_controls_use_method(self, NULL);
}

void tw_compare_controls_use_method(TwCompareControls *self, const TwBenchMethod *only) {
  tw_method_list_choose(self->methods, only);
}

static void fill_in_work(TwCompareControls *self, TwBenchRequest *request) {
  const double *values = self->values;
  const TwSettings *settings = tw_document_get_settings(self->document);
  TwSource *source = tw_document_get_source(self->document);
  request->workload = get_workload(self);
  request->source = source ? tw_source_ref(source) : NULL;
  request->overlap = settings->overlap;
  request->average = settings->average == TW_AVERAGE_MAX ? TW_AVERAGE_MAX : TW_AVERAGE_MEAN;
  if (applies(self, FIELD_SIZE))
    tw_bench_append_doublings(request->sizes, values[FIELD_SIZE], values[FIELD_SIZE]);
  else if (sweeps_awkward_sizes(self))
    tw_bench_append_awkward_sizes(request->sizes, values[FIELD_LARGEST_SIZE]);
  else
    tw_bench_append_doublings(request->sizes, SMALLEST_SWEPT_SIZE, values[FIELD_LARGEST_SIZE]);
  if (applies(self, FIELD_BATCH))
    tw_bench_append_doublings(request->batches, values[FIELD_BATCH], values[FIELD_BATCH]);
  else if (applies(self, FIELD_LARGEST_BATCH))
    tw_bench_append_doublings(request->batches, 1, values[FIELD_LARGEST_BATCH]);
}

TwBenchRequest *tw_compare_controls_build_request(TwCompareControls *self, GError **error) {
  for (Field field = 0; field < N_FIELDS; field++)
    if (applies(self, field) && !read_field(self, field, error))
      return NULL;

  g_autoptr(TwBenchRequest) request = tw_bench_request_new();
  fill_in_work(self, request);
  request->measures_limits = TRUE;
  request->threads = self->values[FIELD_THREADS];
  request->budget = self->values[FIELD_BUDGET];
  g_ptr_array_unref(request->methods);
  request->methods = tw_choices_list_chosen(tw_method_list_get_choices(self->methods));
  g_autoptr(GPtrArray) devices = tw_choices_list_chosen(tw_device_list_get_choices(self->devices));
  for (guint i = 0; i < devices->len; i++)
    g_ptr_array_add(request->devices, tw_bench_device_ref(devices->pdata[i]));
  if (request->methods->len && request->devices->len)
    return g_steal_pointer(&request);
  g_set_error(error, TW_ERROR, TW_ERROR_USAGE, _("Choose at least one algorithm and one device."));
  return NULL;
}
