#include "ui/compare/tw-device-list.h"

#include "document/tw-job.h"
#include "ui/compare/tw-choice.h"

#include <glib/gi18n.h>

#define CHECK_WIDTH 28
#define GAP 4

struct _TwDeviceList {
  GtkBox parent;
  TwJobSlot *finder;
  GListStore *choices;
  gboolean is_ready;
};

G_DEFINE_FINAL_TYPE(TwDeviceList, tw_device_list, GTK_TYPE_BOX)

enum {
  PROP_READY = 1
};

static guint changed_signal;

static gpointer find_devices(TwJob *job, gpointer unused, GError **error) {
  GPtrArray *devices = tw_bench_devices_new();
  tw_bench_devices_add_all(devices, tw_backends());
  tw_bench_devices_add_all(devices, tw_peers());
  return devices;
}

static GtkWidget *new_note(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "hexpand", TRUE, "css-classes",
                      (const char *[]){"caption", "dim-label", NULL}, NULL);
}

static GtkWidget *new_text(const char *title, const char *note, int indent) {
  GtkBox *text = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start",
                              indent, NULL);
  gtk_box_append(text, g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append(text, new_note(note));
  return GTK_WIDGET(text);
}

static void on_toggled(TwDeviceList *self) {
  g_signal_emit(self, changed_signal, 0);
}

static GtkWidget *new_check(TwChoice *choice) {
  const TwBenchDevice *device = tw_choice_get_item(choice);
  g_autofree char *title = device->is_peer ? g_strdup_printf(_("%s, reference"), device->label)
                                           : g_strdup(device->label);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", device->id, "child",
                                  new_text(title, device->name, GAP), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, device->name, -1);
  g_object_bind_property(choice, "chosen", check, "active",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  return check;
}

static void add_choice(TwDeviceList *self, TwBenchDevice *device) {
  g_autoptr(TwChoice) choice =
      tw_choice_new(device->id, tw_bench_device_ref(device), (GDestroyNotify)tw_bench_device_unref,
                    tw_bench_device_transforms(device));
  g_signal_connect_object(choice, "notify::chosen", G_CALLBACK(on_toggled), self,
                          G_CONNECT_SWAPPED);
  g_list_store_append(self->choices, choice);
  gtk_box_append(GTK_BOX(self), new_check(choice));
}

static void on_found(gpointer owner, gpointer result, gboolean is_final) {
  TwDeviceList *self = owner;
  g_autoptr(GPtrArray) devices = result;
  gtk_box_remove(GTK_BOX(self), gtk_widget_get_first_child(GTK_WIDGET(self)));
  for (guint i = 0; i < devices->len; i++) {
    TwBenchDevice *device = devices->pdata[i];
    if (device->handle)
      add_choice(self, device);
    else if (!device->is_peer)
      gtk_box_append(GTK_BOX(self), new_text(device->label, device->missing, CHECK_WIDTH + GAP));
  }
  self->is_ready = TRUE;
  g_object_notify(G_OBJECT(self), "ready");
}

gboolean tw_device_list_ensure_ready(TwDeviceList *self) {
  if (!self->is_ready && !tw_job_slot_is_busy(self->finder))
    tw_job_slot_run(self->finder, NULL);
  return self->is_ready;
}

GListModel *tw_device_list_get_choices(TwDeviceList *self) {
  return G_LIST_MODEL(self->choices);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, TW_DEVICE_LIST(object)->is_ready);
}

static void map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(tw_device_list_parent_class)->map(widget);
  tw_device_list_ensure_ready(TW_DEVICE_LIST(widget));
}

static void dispose(GObject *object) {
  g_clear_pointer(&TW_DEVICE_LIST(object)->finder, tw_job_slot_free);
  g_clear_object(&TW_DEVICE_LIST(object)->choices);
  G_OBJECT_CLASS(tw_device_list_parent_class)->dispose(object);
}

static void tw_device_list_class_init(TwDeviceListClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_WIDGET_CLASS(klass)->map = map;
  G_OBJECT_CLASS(klass)->get_property = get_property;
  g_object_class_install_property(
      G_OBJECT_CLASS(klass), PROP_READY,
      g_param_spec_boolean("ready", NULL, NULL, FALSE, G_PARAM_READABLE));
  changed_signal = g_signal_new("changed", TW_TYPE_DEVICE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_device_list_init(TwDeviceList *self) {
  static const TwJobClass finder = {
      .run = find_devices,
      .free_result = (GDestroyNotify)g_ptr_array_unref,
      .deliver = on_found,
  };
  self->choices = g_list_store_new(TW_TYPE_CHOICE);
  self->finder = tw_job_slot_new(&finder, self);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing(GTK_BOX(self), GAP);
  gtk_box_append(GTK_BOX(self), new_note(_("Looking for devices…")));
}
