#include "ui/widgets/tw-document-box.h"

typedef struct {
  TwDocument *document;
} TwDocumentBoxPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(TwDocumentBox, tw_document_box, GTK_TYPE_BOX)

enum {
  PROP_DOCUMENT = 1
};

static TwDocumentBoxPrivate *get_private(GObject *object) {
  return tw_document_box_get_instance_private(TW_DOCUMENT_BOX(object));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_object(value, get_private(object)->document);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  TwDocumentBoxPrivate *priv = get_private(object);
  TwDocumentBoxClass *klass = TW_DOCUMENT_BOX_GET_CLASS(object);
  g_return_if_fail(priv->document == NULL);
  priv->document = g_value_dup_object(value);
  if (priv->document && klass->connect_document)
    klass->connect_document(TW_DOCUMENT_BOX(object), priv->document);
}

static void finalize(GObject *object) {
  g_clear_object(&get_private(object)->document);
  G_OBJECT_CLASS(tw_document_box_parent_class)->finalize(object);
}

static void tw_document_box_class_init(TwDocumentBoxClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  g_object_class_install_property(
      object_class, PROP_DOCUMENT,
      g_param_spec_object("document", NULL, NULL, TW_TYPE_DOCUMENT, G_PARAM_READWRITE));
}

static void tw_document_box_init(TwDocumentBox *self) {
}
