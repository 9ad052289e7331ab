#include "ui/analyse/tw-frequency-pane.h"

#include "base/tw-number.h"
#include "ui/analyse/tw-option-field.h"
#include "ui/widgets/tw-context-menu.h"

#include <glib/gi18n.h>

struct _TwFrequencyPane {
  GtkBox parent;
  TwAnalyser *analyser;
  GtkLabel *subject, *readout;
  TwSpectrumView *spectrum;
  GMenuModel *spectrum_menu;
};

G_DEFINE_FINAL_TYPE(TwFrequencyPane, tw_frequency_pane, GTK_TYPE_BOX)

/* What is under the cursor takes the place of the line about the plot. */
static void show_readout(TwFrequencyPane *self, const char *text) {
  gtk_label_set_text(self->readout, text);
  gtk_widget_set_visible(GTK_WIDGET(self->readout), *text != '\0');
  gtk_widget_set_visible(GTK_WIDGET(self->subject), *text == '\0');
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

static void show_subject(TwFrequencyPane *self) {
  const TwFindings *findings = tw_analyser_get_findings(self->analyser);
  g_autofree char *subject = findings ? describe_frames(&findings->spectrum->origin) : NULL;
  gtk_label_set_text(self->subject, subject ?: "");
}

static void tw_frequency_pane_class_init(TwFrequencyPaneClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(TW_TYPE_OPTION_FIELD);
  g_type_ensure(TW_TYPE_SPECTRUM_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-frequency-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, subject);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, readout);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, spectrum);
  gtk_widget_class_bind_template_child(widget_class, TwFrequencyPane, spectrum_menu);
  gtk_widget_class_bind_template_callback(widget_class, show_readout);
}

static void tw_frequency_pane_init(TwFrequencyPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  tw_add_context_menu(self->spectrum, self, self->spectrum_menu);
}

void tw_frequency_pane_set_analyser(TwFrequencyPane *self, TwAnalyser *analyser) {
  self->analyser = analyser;
  tw_spectrum_view_set_analyser(self->spectrum, analyser);
  g_signal_connect_object(analyser, "spectrum-changed", G_CALLBACK(show_subject), self,
                          G_CONNECT_SWAPPED);
}

TwSpectrumView *tw_frequency_pane_get_spectrum(TwFrequencyPane *self) {
  return self->spectrum;
}
