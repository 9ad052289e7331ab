#include "ui/analyse/tw-window-controls.h"

#include "base/tw-number.h"
#include "document/tw-job.h"
#include "plot/tw-lobes-plot.h"
#include "ui/analyse/tw-option-binding.h"
#include "ui/analyse/tw-option-field.h"
#include "ui/widgets/tw-canvas.h"
#include "ui/widgets/tw-messages.h"
#include "ui/widgets/tw-slider.h"

#include <glib/gi18n.h>
#include <math.h>

#define EVERYDAY_BETA 30.0 /* where the slider ends, unless more is typed */

enum {
  GRACE_MS = 100
};

struct _TwWindowControls {
  TwDocumentBox parent;
  TwDocument *document;
  TwJobSlot *responder, *beta_finder;
  TwWindow asked_window;
  size_t asked_length;
  TwLobes *lobes;
  GtkWidget *choice, *beta_row, *effects, *window_options;
  GtkBox *folded;
  GtkAdjustment *beta;
  TwValueEntry *beta_entry, *sidelobe_entry;
  TwCanvas *response_plot;
  GtkLabel *figures;
};

G_DEFINE_FINAL_TYPE(TwWindowControls, tw_window_controls, TW_TYPE_DOCUMENT_BOX)

typedef struct {
  TwWindow window;
  size_t length;
  double sidelobe_db;
} Request;

static gpointer compute_response(TwJob *job, gpointer data, GError **error) {
  const Request *request = data;
  return tw_lobes_new(&request->window, request->length);
}

static gpointer find_beta(TwJob *job, gpointer data, GError **error) {
  const Request *request = data;
  return g_strdup(TW_ASCII("%.2f", tw_lobes_find_beta(request->sidelobe_db, request->length)));
}

static void show_response(gpointer owner, gpointer result, gboolean is_final) {
  TwWindowControls *self = owner;
  g_clear_pointer(&self->lobes, tw_lobes_free);
  const TwLobes *lobes = self->lobes = result;
  tw_canvas_set_draw_func(self->response_plot, tw_lobes_plot_draw, self->lobes);
  tw_value_entry_show(self->sidelobe_entry, TW_ASCII("%.1f", lobes->sidelobe_db));
  g_autofree char *figures = g_strdup_printf(_("Main lobe ±%.2f bins\nNoise bandwidth %.2f bins"),
                                             lobes->first_null_bins, lobes->noise_bandwidth_bins);
  gtk_label_set_text(self->figures, figures);
  tw_canvas_set_description(self->response_plot, figures);
}

static void apply_beta(gpointer owner, gpointer result, gboolean is_final) {
  g_autofree char *beta = result;
  tw_apply_option(owner, TW_WINDOW_CONTROLS(owner)->document, "beta", beta);
}

static void on_sidelobe_commit(TwWindowControls *self, const char *text) {
  /* People say "90 dB down" as readily as "−90 dB". */
  g_autoptr(GError) error = NULL;
  Request request = {.length = self->asked_length};
  if (tw_number_parse(text, "", -TW_HIGHEST_SIDELOBE_DB, -TW_LOWEST_SIDELOBE_DB,
                      &request.sidelobe_db, NULL) ||
      tw_number_parse(text, _("Sidelobe level"), TW_LOWEST_SIDELOBE_DB, TW_HIGHEST_SIDELOBE_DB,
                      &request.sidelobe_db, &error)) {
    request.sidelobe_db = -fabs(request.sidelobe_db);
    tw_job_slot_run(self->beta_finder, g_memdup2(&request, sizeof request));
  } else {
    tw_show_error(GTK_WIDGET(self->sidelobe_entry), error);
  }
}

static void on_slid(TwWindowControls *self) {
  double beta = gtk_adjustment_get_value(self->beta);
  if (beta != tw_document_get_settings(self->document)->window.beta)
    tw_apply_option(GTK_WIDGET(self), self->document, "beta", TW_ASCII("%.1f", beta));
}

static void on_settings_changed(TwWindowControls *self) {
  const TwSettings *settings = tw_document_get_settings(self->document);
  Request request = {.window = settings->window,
                     .length = MIN(settings->size, TW_LOBES_QUICK_LENGTH)};
  if (tw_window_equal(&request.window, &self->asked_window) && request.length == self->asked_length)
    return;
  self->asked_window = request.window;
  self->asked_length = request.length;
  tw_job_slot_run(self->responder, g_memdup2(&request, sizeof request));

  gboolean is_kaiser = request.window.kind == TW_WINDOW_KAISER;
  gtk_widget_set_sensitive(self->beta_row, is_kaiser);
  gtk_widget_set_sensitive(GTK_WIDGET(self->sidelobe_entry), is_kaiser);
  if (request.window.beta != gtk_adjustment_get_value(self->beta))
    g_object_set(self->beta, "upper",
                 request.window.beta > EVERYDAY_BETA ? TW_MAX_BETA : EVERYDAY_BETA, "value",
                 request.window.beta, NULL);
}

static void dispose(GObject *object) {
  TwWindowControls *self = TW_WINDOW_CONTROLS(object);
  g_clear_pointer(&self->responder, tw_job_slot_free);
  g_clear_pointer(&self->beta_finder, tw_job_slot_free);
  G_OBJECT_CLASS(tw_window_controls_parent_class)->dispose(object);
  g_clear_pointer(&self->lobes, tw_lobes_free);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwWindowControls *self = TW_WINDOW_CONTROLS(box);
  self->document = document;
  tw_bind_entry(self->beta_entry, document, "beta");
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  on_settings_changed(self);
}

static void tw_window_controls_class_init(TwWindowControlsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  g_type_ensure(TW_TYPE_CANVAS);
  g_type_ensure(TW_TYPE_OPTION_FIELD);
  g_type_ensure(TW_TYPE_SLIDER);
  g_type_ensure(TW_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-window-controls.ui");
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, choice);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, beta_row);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, effects);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, window_options);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, folded);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, beta);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, beta_entry);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, sidelobe_entry);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, response_plot);
  gtk_widget_class_bind_template_child(widget_class, TwWindowControls, figures);
  gtk_widget_class_bind_template_callback(widget_class, on_slid);
  gtk_widget_class_bind_template_callback(widget_class, on_sidelobe_commit);
}

static void tw_window_controls_init(TwWindowControls *self) {
  static const TwJobClass responder = {
      .run = compute_response,
      .free_request = g_free,
      .free_result = (GDestroyNotify)tw_lobes_free,
      .deliver = show_response,
      .grace_ms = GRACE_MS,
  };
  static const TwJobClass beta_finder = {
      .run = find_beta,
      .free_request = g_free,
      .free_result = g_free,
      .deliver = apply_beta,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->responder = tw_job_slot_new(&responder, self);
  self->beta_finder = tw_job_slot_new(&beta_finder, self);
}

void tw_window_controls_fold(TwWindowControls *self, gboolean is_folded) {
  GtkBox *from = GTK_BOX(gtk_widget_get_parent(self->choice));
  GtkBox *to = is_folded ? self->folded : GTK_BOX(self);
  if (from == to)
    return;
  gtk_menu_button_popdown(GTK_MENU_BUTTON(self->window_options));
  gtk_widget_set_visible(self->window_options, is_folded);
  g_autoptr(GtkWidget) choice = g_object_ref(self->choice);
  g_autoptr(GtkWidget) effects = g_object_ref(self->effects);
  gtk_box_remove(from, choice);
  gtk_box_remove(from, effects);
  gtk_box_prepend(to, choice);
  gtk_box_append(to, effects);
}
