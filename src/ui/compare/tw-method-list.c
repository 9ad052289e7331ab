#include "ui/compare/tw-method-list.h"

#include "ui/compare/tw-choice.h"
#include "ui/tw-page.h"

#define N_COLUMNS 2

struct _TwMethodList {
  GtkGrid parent;
  GListModel *choices;
};

G_DEFINE_FINAL_TYPE(TwMethodList, tw_method_list, GTK_TYPE_GRID)

static guint changed_signal;

static void on_toggled(TwMethodList *self) {
  g_signal_emit(self, changed_signal, 0);
}

static void add_choice(TwMethodList *self, const TwBenchMethod *method) {
  g_autoptr(TwChoice) choice = tw_choice_new(method->id, (gpointer)method, NULL, TRUE);
  GtkWidget *check = gtk_check_button_new_with_label(tw_bench_method_get_label(method));
  int place = (int)g_list_model_get_n_items(self->choices);
  g_object_bind_property(choice, "chosen", check, "active",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object(choice, "notify::chosen", G_CALLBACK(on_toggled), self,
                          G_CONNECT_SWAPPED);
  g_list_store_append(G_LIST_STORE(self->choices), choice);
  gtk_grid_attach(GTK_GRID(self), check, place % N_COLUMNS, place / N_COLUMNS, 1, 1);
}

void tw_method_list_add_actions(TwMethodList *self, GActionMap *actions) {
  for (guint i = 0; i < g_list_model_get_n_items(self->choices); i++) {
    g_autoptr(TwChoice) choice = g_list_model_get_item(self->choices, i);
    const TwBenchMethod *method = tw_choice_get_item(choice);
    g_autofree char *name = g_strconcat("use-", method->id, NULL);
    tw_add_property_action(actions, name, choice, "chosen");
  }
}

void tw_method_list_choose(TwMethodList *self, const TwBenchMethod *only) {
  for (guint i = 0; i < g_list_model_get_n_items(self->choices); i++) {
    g_autoptr(TwChoice) choice = g_list_model_get_item(self->choices, i);
    g_object_set(choice, "chosen", !only || tw_choice_get_item(choice) == only, NULL);
  }
}

GListModel *tw_method_list_get_choices(TwMethodList *self) {
  return self->choices;
}

static void dispose(GObject *object) {
  g_clear_object(&TW_METHOD_LIST(object)->choices);
  G_OBJECT_CLASS(tw_method_list_parent_class)->dispose(object);
}

static void tw_method_list_class_init(TwMethodListClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  changed_signal = g_signal_new("changed", TW_TYPE_METHOD_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_method_list_init(TwMethodList *self) {
  self->choices = G_LIST_MODEL(g_list_store_new(TW_TYPE_CHOICE));
  gtk_grid_set_column_homogeneous(GTK_GRID(self), TRUE);
  for (const TwBenchMethod *method = tw_bench_methods; method->id; method++)
    add_choice(self, method);
}
