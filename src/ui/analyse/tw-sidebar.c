#include "ui/analyse/tw-sidebar.h"

#include "document/tw-job.h"
#include "ui/analyse/tw-option-binding.h"
#include "ui/analyse/tw-option-field.h"
#include "ui/analyse/tw-window-controls.h"
#include "ui/compare/tw-timing-bars.h"

#include <glib/gi18n.h>

enum {
  LOW_HEIGHT = 630 /* pixels; less does not hold all the settings, the timing bars and a table */
};

struct _TwSidebar {
  TwDocumentBox parent;
  TwDocument *document;
  TwJobSlot *prober;
  GtkDropDown *backend, *channel;
  TwOptionField *backend_field, *channel_field;
  TwValueEntry *size;
  TwWindowControls *window_controls;
  gboolean is_low;
  GtkBox *column;
  GMenu *size_presets;
};

G_DEFINE_FINAL_TYPE(TwSidebar, tw_sidebar, TW_TYPE_DOCUMENT_BOX)

/* The devices after each backend's first, which its name alone does not reach. */
static gpointer find_further_devices(TwJob *job, gpointer request, GError **error) {
  GPtrArray *further = g_ptr_array_new();
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++) {
    const GPtrArray *devices = tw_backend_get_devices(*backend, NULL);
    for (guint i = 1; devices && i < devices->len; i++)
      g_ptr_array_add(further, devices->pdata[i]);
  }
  return further;
}

static void list_backends(TwSidebar *self) {
  tw_bind_clear_choices(self->backend);
  tw_bind_add_choice(self->backend, TW_BACKEND_AUTO, _("Automatic"));
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++)
    tw_bind_add_choice(self->backend, tw_backend_get_name(*backend),
                       tw_backend_get_label(*backend));
}

static void list_further_devices(gpointer owner, gpointer result, gboolean is_final) {
  TwSidebar *self = owner;
  g_autoptr(GPtrArray) devices = result;
  if (devices->len > 0)
    list_backends(self);
  for (guint i = 0; i < devices->len; i++) {
    const TwDevice *device = devices->pdata[i];
    g_autofree char *label =
        g_strconcat(tw_backend_get_label(device->backend), strchr(device->id, ':'), NULL);
    tw_bind_add_choice(self->backend, device->id, label);
  }
}

static void list_channels(TwSidebar *self) {
  TwSource *source = tw_document_get_source(self->document);
  int n_channels = source ? tw_source_get_info(source)->channels : 0;
  tw_bind_clear_choices(self->channel);
  /* Translators: every channel. */
  tw_bind_add_choice(self->channel, "all", _("All"));
  for (int channel = 1; channel <= n_channels; channel++) {
    g_autofree char *value = g_strdup_printf("%d", channel);
    g_autofree char *label = tw_channel_dup_label(channel);
    tw_bind_add_choice(self->channel, value, label);
  }
  for (int channel = TW_CHANNEL_MID; channel >= TW_CHANNEL_SIDE && n_channels > 1; channel--) {
    g_autofree char *value = tw_channel_dup_name(channel);
    g_autofree char *label = tw_channel_dup_label(channel);
    tw_bind_add_choice(self->channel, value, label);
  }
}

static void list_size_presets(GMenu *menu) {
  static const char *const sizes[] = {"256",   "512",    "1024",   "2048",  "4096",
                                      "8192",  "16384",  "32768",  "44100", "48000",
                                      "65536", "131072", "1048576"};
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autofree char *action = g_strdup_printf("analyse.set(('size', '%s'))", sizes[i]);
    g_menu_append(menu, sizes[i], action);
  }
  g_menu_append(menu, _("Whole Selection"), "analyse.set(('size', 'whole'))");
}

static int get_least(GtkWidget *widget, GtkOrientation orientation, int for_size) {
  int least = 0;
  if (widget)
    gtk_widget_measure(widget, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

static void measure_column(GtkWidget *column, GtkOrientation orientation, int for_size, int *least,
                           int *natural, int *least_baseline, int *natural_baseline) {
  GtkWidget *scroller = gtk_widget_get_first_child(column);
  int upper = get_least(scroller, orientation, for_size);
  int lower = get_least(gtk_widget_get_next_sibling(scroller), orientation, for_size);
  *least = *natural = orientation == GTK_ORIENTATION_VERTICAL ? upper + lower : MAX(upper, lower);
}

static gboolean fold(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  tw_window_controls_fold(TW_SIDEBAR(widget)->window_controls, TW_SIDEBAR(widget)->is_low);
  return G_SOURCE_REMOVE;
}

/* The readings get what the settings leave. In a low window the settings fold, and then scroll. */
static void allocate_column(GtkWidget *column, int width, int height, int baseline) {
  GtkWidget *scroller = gtk_widget_get_first_child(column);
  GtkWidget *readings = gtk_widget_get_next_sibling(scroller);
  TwSidebar *self = TW_SIDEBAR(gtk_widget_get_parent(column));
  if (self->is_low != (height < LOW_HEIGHT)) /* widgets must not move in the middle of a layout */
    gtk_widget_add_tick_callback(GTK_WIDGET(self), fold, NULL, NULL);
  self->is_low = height < LOW_HEIGHT;

  int upper = height;
  if (readings && gtk_widget_should_layout(readings)) {
    GtkWidget *viewport = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller));
    int lower = MAX(get_least(readings, GTK_ORIENTATION_VERTICAL, width), height / 4);
    upper = MIN(get_least(viewport, GTK_ORIENTATION_VERTICAL, width), height - lower);
    gtk_widget_size_allocate(readings, &(GtkAllocation){0, upper, width, height - upper}, -1);
  }
  gtk_widget_size_allocate(scroller, &(GtkAllocation){0, 0, width, upper}, -1);
}

static void dispose(GObject *object) {
  g_clear_pointer(&TW_SIDEBAR(object)->prober, tw_job_slot_free);
  G_OBJECT_CLASS(tw_sidebar_parent_class)->dispose(object);
}

static void connect_document(TwDocumentBox *box, TwDocument *document) {
  TwSidebar *self = TW_SIDEBAR(box);
  self->document = document;
  tw_bind_entry(self->size, document, "size");
  list_size_presets(self->size_presets);
}

/* Only now do the fields have their controls. */
static void realize(GtkWidget *widget) {
  TwSidebar *self = TW_SIDEBAR(widget);
  GTK_WIDGET_CLASS(tw_sidebar_parent_class)->realize(widget);
  if (self->backend)
    return;
  self->backend = tw_option_field_get_control(self->backend_field);
  self->channel = tw_option_field_get_control(self->channel_field);
  list_backends(self);
  list_channels(self);
  g_signal_connect_object(self->document, "source-changed", G_CALLBACK(list_channels), self,
                          G_CONNECT_SWAPPED);
  tw_job_slot_run(self->prober, NULL);
}

static void tw_sidebar_class_init(TwSidebarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  TW_DOCUMENT_BOX_CLASS(klass)->connect_document = connect_document;
  widget_class->realize = realize;
  g_type_ensure(TW_TYPE_OPTION_FIELD);
  g_type_ensure(TW_TYPE_TIMING_BARS);
  g_type_ensure(TW_TYPE_VALUE_ENTRY);
  g_type_ensure(TW_TYPE_WINDOW_CONTROLS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/twiddle/Twiddle/analyse/tw-sidebar.ui");
  gtk_widget_class_bind_template_child(widget_class, TwSidebar, size_presets);
  gtk_widget_class_bind_template_child(widget_class, TwSidebar, size);
  gtk_widget_class_bind_template_child(widget_class, TwSidebar, backend_field);
  gtk_widget_class_bind_template_child(widget_class, TwSidebar, channel_field);
  gtk_widget_class_bind_template_child(widget_class, TwSidebar, window_controls);
  gtk_widget_class_bind_template_child(widget_class, TwSidebar, column);
}

static void tw_sidebar_init(TwSidebar *self) {
  static const TwJobClass prober = {
      .run = find_further_devices,
      .free_result = (GDestroyNotify)g_ptr_array_unref,
      .deliver = list_further_devices,
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_layout_manager(GTK_WIDGET(self->column),
                                gtk_custom_layout_new(NULL, measure_column, allocate_column));
  self->prober = tw_job_slot_new(&prober, self);
}

void tw_sidebar_append(TwSidebar *self, GtkWidget *widget) {
  gtk_box_append(self->column, widget);
}
