#include "ui/analyse/tw-option-field.h"

#include "ui/analyse/tw-option-binding.h"
#include "ui/widgets/tw-document-box.h"

enum {
  PROP_OPTION = 1,
  PROP_LABEL,
  PROP_STYLE,
  PROP_PLACEHOLDER,
  N_PROPS
};

struct _TwOptionField {
  GtkBox parent;
  char *texts[N_PROPS];
  GtkWidget *control;
};

G_DEFINE_FINAL_TYPE(TwOptionField, tw_option_field, GTK_TYPE_BOX)

static GtkWidget *new_control(TwOptionField *self, TwDocument *document) {
  const char *option = g_intern_string(self->texts[PROP_OPTION]);
  if (g_strcmp0(self->texts[PROP_STYLE], "buttons") == 0)
    return tw_bind_new_buttons(document, option);
  if (g_strcmp0(self->texts[PROP_STYLE], "list") == 0)
    return tw_bind_new_list(document, option);
  GtkWidget *entry = g_object_new(TW_TYPE_VALUE_ENTRY, "placeholder-text",
                                  self->texts[PROP_PLACEHOLDER], "max-width-chars", 9, NULL);
  tw_bind_entry(TW_VALUE_ENTRY(entry), document, option);
  return entry;
}

static void root(GtkWidget *widget) {
  TwOptionField *self = TW_OPTION_FIELD(widget);
  GTK_WIDGET_CLASS(tw_option_field_parent_class)->root(widget);
  if (self->control)
    return;
  g_autoptr(TwDocument) document = NULL;
  g_object_get(gtk_widget_get_ancestor(widget, TW_TYPE_DOCUMENT_BOX), "document", &document, NULL);
  self->control = new_control(self, document);
  gtk_widget_set_name(self->control, self->texts[PROP_OPTION]);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 self->texts[PROP_LABEL], -1);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", self->texts[PROP_LABEL], "xalign", 0.0,
                                  "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(label, "field-label");
  gtk_box_append(GTK_BOX(self), label);
  gtk_box_append(GTK_BOX(self), self->control);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_string(value, TW_OPTION_FIELD(object)->texts[id]);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  g_free(TW_OPTION_FIELD(object)->texts[id]);
  TW_OPTION_FIELD(object)->texts[id] = g_value_dup_string(value);
}

static void finalize(GObject *object) {
  for (int id = PROP_OPTION; id < N_PROPS; id++)
    g_free(TW_OPTION_FIELD(object)->texts[id]);
  G_OBJECT_CLASS(tw_option_field_parent_class)->finalize(object);
}

static void tw_option_field_class_init(TwOptionFieldClass *klass) {
  static const char *const names[N_PROPS] = {NULL, "option", "label", "style", "placeholder"};
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  GTK_WIDGET_CLASS(klass)->root = root;
  for (int id = PROP_OPTION; id < N_PROPS; id++)
    g_object_class_install_property(
        object_class, id, g_param_spec_string(names[id], NULL, NULL, NULL, G_PARAM_READWRITE));
}

static void tw_option_field_init(TwOptionField *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
}

gpointer tw_option_field_get_control(TwOptionField *self) {
  return self->control;
}
