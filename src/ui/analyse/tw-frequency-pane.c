#include "ui/analyse/tw-frequency-pane.h"

#include "base/tw-number.h"
#include "ui/analyse/tw-layer-bar.h"
#include "ui/analyse/tw-measurement-view.h"
#include "ui/analyse/tw-option-field.h"
#include "ui/analyse/tw-reference-bar.h"
#include "ui/widgets/tw-context-menu.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static const TwName view_names[] = {{"spectrum", NULL}, {"bands", NULL}, {"response", NULL}, {0}};
static const TwResults view_results[] = {TW_RESULT_CURVE, TW_RESULT_BANDS, TW_RESULT_RESPONSE};

struct _TwFrequencyPane {
  GtkBox parent;
  TwAnalyser *analyser;
  TwResults shown;
  GtkLabel *subject, *readout, *plot_problem;
  GtkWidget *line; /* holds the subject and the readout */
  AdwBin *place_in_bar, *place_under_bar;
  GtkStack *plots;
  GtkWidget *spectrum_buttons;
  TwLayerBar *layer_bar;
  TwReferenceBar *reference_bar;
  TwSpectrumView *spectrum;
  TwMeasurementView *bands, *response;
  GMenuModel *spectrum_menu, *measurement_menu;
};

G_DEFINE_FINAL_TYPE(TwFrequencyPane, tw_frequency_pane, GTK_TYPE_BOX)

/* What is under the cursor takes the place of the line about the plot. */
static void show_readout(TwFrequencyPane *self, const char *text, TwPlotView *plot) {
  if (plot != tw_frequency_pane_get_plot(self))
    return;
  gtk_label_set_text(self->readout, text);
  gtk_widget_set_visible(GTK_WIDGET(self->readout), *text != '\0');
  gtk_widget_set_visible(GTK_WIDGET(self->subject), *text == '\0');
}

/* In a narrow pane the line gets a row of its own, which must not grow as the pointer moves. */
static gboolean place_line(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  TwFrequencyPane *self = TW_FREQUENCY_PANE(widget);
  gboolean is_narrow = tw_plot_view_is_narrow(tw_frequency_pane_get_plot(self));
  AdwBin *place = is_narrow ? self->place_under_bar : self->place_in_bar;
  if (adw_bin_get_child(place))
    return G_SOURCE_REMOVE;
  g_autoptr(GtkWidget) line = g_object_ref(self->line);
  adw_bin_set_child(ADW_BIN(gtk_widget_get_parent(line)), NULL);
  adw_bin_set_child(place, line);
  g_object_set(self->subject, "wrap", !is_narrow, "lines", is_narrow ? -1 : 2, NULL);
  g_object_set(self->readout, "wrap", !is_narrow, "lines", is_narrow ? -1 : 2, NULL);
  return G_SOURCE_REMOVE;
}

/* Widgets must not move in the middle of a layout. */
static void on_resize(GtkWidget *self) {
  gtk_widget_add_tick_callback(self, place_line, NULL, NULL);
}

static char *describe_frames(const TwOrigin *origin) {
  g_autofree char *length =
      tw_number_format_duration((double)origin->settings.size / origin->sample_rate);
  g_autofree char *resolution =
      g_strdup_printf(_("%.4g Hz per bin · %s per frame"), tw_origin_get_bin_width(origin), length);
  g_autofree char *frames =
      origin->is_draft ? g_strdup(_("draft"))
                       : g_strdup_printf(ngettext("%lld frame", "%lld frames", origin->n_frames),
                                         (long long)origin->n_frames);
  return g_strjoin(" · ", resolution, frames, tw_backend_get_label(origin->device->backend), NULL);
}

static char *describe_result(const TwFindings *findings) {
  if (findings->bands) {
    const TwSettings *settings = &findings->bands->origin.settings;
    return g_strjoin(" · ", _(tw_fraction_names[settings->fraction].label),
                     settings->scaling.weighting == TW_WEIGHTING_Z
                         ? _("unweighted")
                         : _(tw_weighting_names[settings->scaling.weighting].label),
                     NULL);
  }
  return describe_frames(findings->response ? &findings->response->origin
                                            : &findings->spectrum->origin);
}

/* The line about the plot or, in its place, why there is none. */
static void show_state(TwFrequencyPane *self) {
  const GError *error = NULL;
  const TwFindings *findings =
      tw_analyser_get_layer_findings(self->analyser, 0, self->shown, &error);
  g_autofree char *subject = findings ? describe_result(findings) : g_strdup("");
  gtk_label_set_text(self->subject, subject);
  gboolean is_busy = tw_analyser_get_state(self->analyser) == TW_ANALYSER_BUSY;
  gtk_label_set_text(self->plot_problem, error     ? error->message
                                         : is_busy ? _("Measuring…")
                                                   : _("Not measured"));
  gtk_widget_set_visible(GTK_WIDGET(self->plot_problem), findings == NULL);
  if (!findings)
    show_readout(self, "", tw_frequency_pane_get_plot(self));
}

static void choose_view(GSimpleAction *action, GVariant *name, TwFrequencyPane *self) {
  int index = tw_names_parse(view_names, g_variant_get_string(name, NULL), "", NULL);
  if (index < 0)
    return;
  gboolean had_focus = gtk_widget_is_focus(GTK_WIDGET(tw_frequency_pane_get_plot(self)));
  self->shown = view_results[index];
  gtk_stack_set_visible_child_name(self->plots, view_names[index].name);
  gtk_widget_set_visible(self->spectrum_buttons, self->shown == TW_RESULT_CURVE);
  gtk_widget_set_visible(GTK_WIDGET(self->reference_bar), self->shown == TW_RESULT_RESPONSE);
  gtk_widget_set_visible(GTK_WIDGET(self->layer_bar), self->shown != TW_RESULT_RESPONSE);
  tw_layer_bar_offer_difference(self->layer_bar, self->shown == TW_RESULT_CURVE);
  if (had_focus)
    gtk_widget_grab_focus(GTK_WIDGET(tw_frequency_pane_get_plot(self)));
  show_readout(self, "", tw_frequency_pane_get_plot(self));
  show_state(self);
  g_simple_action_set_state(action, name);
}

static void tw_frequency_pane_class_init(TwFrequencyPaneClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(TW_TYPE_LAYER_BAR);
  g_type_ensure(TW_TYPE_MEASUREMENT_VIEW);
  g_type_ensure(TW_TYPE_OPTION_FIELD);
  g_type_ensure(TW_TYPE_REFERENCE_BAR);
  g_type_ensure(TW_TYPE_SPECTRUM_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-frequency-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, subject);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, readout);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, spectrum);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, spectrum_menu);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, measurement_menu);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, plot_problem);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, plots);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, spectrum_buttons);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, layer_bar);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, reference_bar);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, bands);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, response);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, line);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, place_in_bar);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, place_under_bar);
  gtk_widget_class_bind_template_callback(widget_class, show_readout);
  gtk_widget_class_bind_template_callback(widget_class, on_resize);
}

static void tw_frequency_pane_init(TwFrequencyPane *self) {
  self->shown = TW_RESULT_CURVE;
  gtk_widget_init_template(GTK_WIDGET(self));
  tw_add_context_menu(self->spectrum, self, self->spectrum_menu);
  tw_add_context_menu(self->bands, self, self->measurement_menu);
  tw_add_context_menu(self->response, self, self->measurement_menu);
}

void tw_frequency_pane_set_analyser(TwFrequencyPane *self, TwAnalyser *analyser,
                                    GActionMap *actions) {
  self->analyser = analyser;
  tw_spectrum_view_set_analyser(self->spectrum, analyser);
  tw_measurement_view_set_analyser(self->bands, analyser, TW_RESULT_BANDS);
  tw_measurement_view_set_analyser(self->response, analyser, TW_RESULT_RESPONSE);
  tw_reference_bar_set_analyser(self->reference_bar, analyser);
  g_object_set(self->layer_bar, "document", tw_analyser_get_document(analyser), NULL);
  g_signal_connect_object(analyser, "activity", G_CALLBACK(show_state), self, G_CONNECT_SWAPPED);

  g_autoptr(GSimpleAction) view =
      g_simple_action_new_stateful("view", G_VARIANT_TYPE_STRING, g_variant_new_string("spectrum"));
  g_signal_connect_object(view, "change-state", G_CALLBACK(choose_view), self, 0);
  g_action_map_add_action(actions, G_ACTION(view));
}

TwSpectrumView *tw_frequency_pane_get_spectrum(TwFrequencyPane *self) {
  return self->spectrum;
}

TwPlotView *tw_frequency_pane_get_plot(TwFrequencyPane *self) {
  return TW_PLOT_VIEW(gtk_stack_get_visible_child(self->plots));
}

TwResults tw_frequency_pane_get_shown(TwFrequencyPane *self) {
  return self->shown;
}
