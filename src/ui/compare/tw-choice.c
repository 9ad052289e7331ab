#include "ui/compare/tw-choice.h"

struct _TwChoice {
  GObject parent;
  const char *id;
  gpointer item;
  GDestroyNotify free_item;
  gboolean is_chosen;
};

G_DEFINE_FINAL_TYPE(TwChoice, tw_choice, G_TYPE_OBJECT)

enum {
  PROP_CHOSEN = 1
};

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, TW_CHOICE(object)->is_chosen);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  TwChoice *self = TW_CHOICE(object);
  if (self->is_chosen == g_value_get_boolean(value))
    return;
  self->is_chosen = g_value_get_boolean(value);
  g_object_notify_by_pspec(object, spec);
}

static void finalize(GObject *object) {
  TwChoice *self = TW_CHOICE(object);
  if (self->free_item)
    self->free_item(self->item);
  G_OBJECT_CLASS(tw_choice_parent_class)->finalize(object);
}

static void tw_choice_class_init(TwChoiceClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  g_object_class_install_property(
      object_class, PROP_CHOSEN,
      g_param_spec_boolean("chosen", NULL, NULL, FALSE,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
}

static void tw_choice_init(TwChoice *self) {
}

TwChoice *tw_choice_new(const char *id, gpointer item, GDestroyNotify free_item,
                        gboolean is_chosen) {
  TwChoice *self = g_object_new(TW_TYPE_CHOICE, "chosen", is_chosen, NULL);
  self->id = id;
  self->item = item;
  self->free_item = free_item;
  return self;
}

gpointer tw_choice_get_item(TwChoice *self) {
  return self->item;
}

gboolean tw_choices_exclude(GListModel *choices, const char *id) {
  for (guint i = 0; i < g_list_model_get_n_items(choices); i++) {
    g_autoptr(TwChoice) choice = g_list_model_get_item(choices, i);
    if (g_str_equal(choice->id, id))
      return !choice->is_chosen;
  }
  return FALSE;
}

GPtrArray *tw_choices_list_chosen(GListModel *choices) {
  GPtrArray *items = g_ptr_array_new();
  for (guint i = 0; i < g_list_model_get_n_items(choices); i++) {
    g_autoptr(TwChoice) choice = g_list_model_get_item(choices, i);
    if (choice->is_chosen)
      g_ptr_array_add(items, choice->item);
  }
  return items;
}
