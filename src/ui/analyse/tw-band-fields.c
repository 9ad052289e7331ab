#include "ui/analyse/tw-band-fields.h"

#include "base/tw-number.h"
#include "ui/widgets/tw-messages.h"
#include "ui/widgets/tw-value-entry.h"

#include <glib/gi18n.h>

struct _TwBandFields {
  TwDocumentBox parent;
  TwDocument *document;
  TwValueEntry *low_entry, *high_entry;
};

G_DEFINE_FINAL_TYPE(TwBandFields, tw_band_fields, TW_TYPE_DOCUMENT_BOX)

static const TwSourceInfo *get_info(TwBandFields *self) {
  return tw_source_get_info(tw_document_get_source(self->document));
}

static TwBand get_band(TwBandFields *self) {
  const TwBand *box = tw_document_get_box(self->document);
  return box ? *box : (TwBand){0, get_info(self)->sample_rate / 2};
}

static void show_band(TwBandFields *self) {
  if (!tw_document_get_source(self->document))
    return;
  tw_value_entry_show(self->low_entry, TW_ASCII("%.6g", get_band(self).low));
  tw_value_entry_show(self->high_entry, TW_ASCII("%.6g", get_band(self).high));
}

/* A frequency beyond the other edge opens that edge. */
static void on_commit(TwBandFields *self, const char *text, TwValueEntry *entry) {
  double nyquist = get_info(self)->sample_rate / 2, typed = 0;
  gboolean is_low = entry == self->low_entry;
  g_autoptr(GError) error = NULL;
  if (!tw_number_parse(text, _("Frequency"), 0, nyquist, &typed, &error)) {
    tw_show_error(GTK_WIDGET(entry), error);
    return;
  }
  TwBand band = get_band(self);
  if (is_low)
    band = (TwBand){typed, typed < band.high ? band.high : nyquist};
  else
    band = (TwBand){typed > band.low ? band.low : 0, typed};
  TwSpan span = tw_settings_get_span(tw_document_get_settings(self->document), get_info(self));
  if (band.low == band.high)
    tw_value_entry_refuse(
        entry, _("The band would be empty. Keep its lowest frequency under its highest."));
  else if (band.low == 0 && band.high == nyquist)
    tw_document_select(self->document, span);
  else
    tw_document_select_box(self->document, span, band);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TW_BAND_FIELDS(box)->document = document;
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(show_band), box,
                          G_CONNECT_SWAPPED);
}

static void tw_band_fields_class_init(TwBandFieldsClass *klass) {
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
}

static TwValueEntry *add_field(TwBandFields *self, const char *name, const char *text) {
  GtkWidget *entry =
      g_object_new(TW_TYPE_VALUE_ENTRY, "name", name, "width-chars", 8, "max-width-chars", 8, NULL);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "mnemonic-widget", entry, NULL);
  gtk_widget_add_css_class(label, "field-label");
  gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  g_signal_connect_swapped(entry, "commit", G_CALLBACK(on_commit), self);
  GtkWidget *field = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_box_append(GTK_BOX(field), label);
  gtk_box_append(GTK_BOX(field), entry);
  gtk_box_append(GTK_BOX(self), field);
  return TW_VALUE_ENTRY(entry);
}

static void tw_band_fields_init(TwBandFields *self) {
  g_object_set(self, "spacing", 8, "homogeneous", TRUE, NULL);
  self->low_entry = add_field(self, "box-low", _("Box from (Hz)"));
  self->high_entry = add_field(self, "box-high", _("Box up to (Hz)"));
}
