#include "ui/compare/tw-device-list.h"

#include "document/tw-job.h"

#include <glib/gi18n.h>

#define CHECK_WIDTH 28
#define GAP 4

struct _TwDeviceList {
  GtkBox parent;
  TwJobSlot *finder;
  gboolean is_ready;
};

G_DEFINE_FINAL_TYPE(TwDeviceList, tw_device_list, GTK_TYPE_BOX)

static guint ready_signal, changed_signal;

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

static GtkWidget *new_check(TwDeviceList *self, TwBenchDevice *device) {
  g_autofree char *title = device->is_peer ? g_strdup_printf(_("%s, reference"), device->label)
                                           : g_strdup(device->label);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", device->id, "child",
                                  new_text(title, device->name, GAP), "active",
                                  tw_bench_device_transforms(device), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, device->name, -1);
  g_object_set_data_full(G_OBJECT(check), "device", tw_bench_device_ref(device),
                         (GDestroyNotify)tw_bench_device_unref);
  g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), self);
  return check;
}

static void on_found(gpointer owner, gpointer result, gboolean is_final) {
  TwDeviceList *self = owner;
  g_autoptr(GPtrArray) devices = result;
  gtk_box_remove(GTK_BOX(self), gtk_widget_get_first_child(GTK_WIDGET(self)));
  for (guint i = 0; i < devices->len; i++) {
    TwBenchDevice *device = devices->pdata[i];
    if (device->handle)
      gtk_box_append(GTK_BOX(self), new_check(self, device));
    else if (!device->is_peer)
      gtk_box_append(GTK_BOX(self), new_text(device->label, device->missing, CHECK_WIDTH + GAP));
  }
  self->is_ready = TRUE;
  g_signal_emit(self, ready_signal, 0);
}

gboolean tw_device_list_ensure_ready(TwDeviceList *self) {
  if (!self->is_ready && !tw_job_slot_is_busy(self->finder))
    tw_job_slot_run(self->finder, NULL);
  return self->is_ready;
}

gboolean tw_device_list_excludes(TwDeviceList *self, const char *id) {
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self)); child;
       child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_CHECK_BUTTON(child) && g_str_equal(gtk_widget_get_name(child), id))
      return !gtk_check_button_get_active(GTK_CHECK_BUTTON(child));
  return FALSE;
}

void tw_device_list_add_chosen(TwDeviceList *self, GPtrArray *devices) {
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self)); child;
       child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_CHECK_BUTTON(child) && gtk_check_button_get_active(GTK_CHECK_BUTTON(child)))
      g_ptr_array_add(devices, tw_bench_device_ref(g_object_get_data(G_OBJECT(child), "device")));
}

static void map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(tw_device_list_parent_class)->map(widget);
  tw_device_list_ensure_ready(TW_DEVICE_LIST(widget));
}

static void dispose(GObject *object) {
  g_clear_pointer(&TW_DEVICE_LIST(object)->finder, tw_job_slot_free);
  G_OBJECT_CLASS(tw_device_list_parent_class)->dispose(object);
}

static void tw_device_list_class_init(TwDeviceListClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_WIDGET_CLASS(klass)->map = map;
  ready_signal = g_signal_new("ready", TW_TYPE_DEVICE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
  changed_signal = g_signal_new("changed", TW_TYPE_DEVICE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_device_list_init(TwDeviceList *self) {
  static const TwJobClass finder = {
      .run = find_devices,
      .free_result = (GDestroyNotify)g_ptr_array_unref,
      .deliver = on_found,
  };
  self->finder = tw_job_slot_new(&finder, self);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing(GTK_BOX(self), GAP);
  gtk_box_append(GTK_BOX(self), new_note(_("Looking for devices…")));
}
