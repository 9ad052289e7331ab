#include "live/tw-inputs.h"

#include "base/tw-error.h"
#include "document/tw-job.h"

#include <glib/gi18n.h>

/* The first that starts is used. PipeWire answers as PulseAudio too, and only in that way
 * does it list the monitors of outputs. */
static const char *const providers[] = {"pulsedeviceprovider", "pipewiredeviceprovider",
                                        "alsadeviceprovider"};

struct _TwInputs {
  GObject parent;
  TwJobSlot *slot;
  GstDeviceProvider *provider;
  GPtrArray *all;
};

G_DEFINE_FINAL_TYPE(TwInputs, tw_inputs, G_TYPE_OBJECT)

enum {
  CHANGED,
  REFRESHED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

TwInputDevice *tw_input_device_copy(const TwInputDevice *input) {
  TwInputDevice *copy = g_memdup2(input, sizeof *input);
  copy->id = g_strdup(input->id);
  copy->label = g_strdup(input->label);
  gst_object_ref(copy->device);
  return copy;
}

void tw_input_device_free(TwInputDevice *input) {
  g_free(input->id);
  g_free(input->label);
  gst_object_unref(input->device);
  g_free(input);
}

static TwInputDevice *describe(GstDevice *device) {
  g_autofree char *label = gst_device_get_display_name(device);
  g_autoptr(GstStructure) properties = gst_device_get_properties(device);
  TwInputDevice input = {.label = g_utf8_make_valid(label, -1), .device = gst_object_ref(device)};
  g_autofree char *id = NULL;
  input.is_on_pulse_server =
      g_object_class_find_property(G_OBJECT_GET_CLASS(device), "internal-name") != NULL;
  if (input.is_on_pulse_server)
    g_object_get(device, "internal-name", &id, NULL);
  if (properties) {
    id = id ?: g_strdup(gst_structure_get_string(properties, "node.name"));
    gst_structure_get_boolean(properties, "is-default", &input.is_default);
  }
  input.id = g_utf8_make_valid(id ?: label, -1);
  return g_memdup2(&input, sizeof input);
}

static int compare_labels(gconstpointer a, gconstpointer b) {
  return g_utf8_collate((*(TwInputDevice **)a)->label, (*(TwInputDevice **)b)->label);
}

static GPtrArray *list_inputs(GstDeviceProvider *provider) {
  GPtrArray *inputs = g_ptr_array_new_with_free_func((GDestroyNotify)tw_input_device_free);
  g_autolist(GstDevice) devices = provider ? gst_device_provider_get_devices(provider) : NULL;
  for (GList *device = devices; device; device = device->next)
    if (gst_device_has_classes(device->data, "Audio/Source"))
      g_ptr_array_add(inputs, describe(device->data));
  g_ptr_array_sort(inputs, compare_labels);
  return inputs;
}

static void provider_stop(gpointer provider) {
  gst_device_provider_stop(provider);
  gst_object_unref(provider);
}

/* The request holds the provider from before, if any. Providers are shared, and one connects only
 * when it is first started, so that one must stop first. */
static void request_free(gpointer request) {
  g_clear_pointer((GstDeviceProvider **)request, provider_stop);
  g_free(request);
}

static gpointer start_provider(TwJob *job, gpointer request, GError **error) {
  g_clear_pointer((GstDeviceProvider **)request, provider_stop);
  if (!gst_init_check(NULL, NULL, error))
    return NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(providers); i++) {
    g_autoptr(GstDeviceProviderFactory) factory = gst_device_provider_factory_find(providers[i]);
    g_autoptr(GstDeviceProvider) provider =
        factory && gst_plugin_feature_get_rank(GST_PLUGIN_FEATURE(factory)) > GST_RANK_NONE
            ? gst_device_provider_factory_get(factory)
            : NULL;
    if (provider && gst_device_provider_start(provider))
      return g_steal_pointer(&provider);
  }
  g_set_error_literal(error, TW_ERROR, TW_ERROR_UNAVAILABLE, "no sound system");
  return NULL;
}

static void update(TwInputs *self) {
  g_ptr_array_unref(self->all);
  self->all = list_inputs(self->provider);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void take_provider(gpointer owner, gpointer provider, gboolean is_final) {
  TwInputs *self = owner;
  self->provider = provider;
  if (provider) {
    g_autoptr(GstBus) bus = gst_device_provider_get_bus(provider);
    gst_bus_add_signal_watch(bus);
    g_signal_connect_swapped(bus, "message", G_CALLBACK(update), self);
  }
  update(self);
  g_signal_emit(self, signals[REFRESHED], 0);
}

/* The list is then empty, which tw_inputs_find() explains. */
static void on_failed(gpointer self, const GError *error) {
  take_provider(self, NULL, TRUE);
}

static GstDeviceProvider *detach_provider(TwInputs *self) {
  if (self->provider) {
    g_autoptr(GstBus) bus = gst_device_provider_get_bus(self->provider);
    g_signal_handlers_disconnect_by_data(bus, self);
    gst_bus_remove_signal_watch(bus);
  }
  return g_steal_pointer(&self->provider);
}

static void finalize(GObject *object) {
  TwInputs *self = TW_INPUTS(object);
  if (self->provider)
    provider_stop(detach_provider(self));
  tw_job_slot_free(self->slot);
  g_ptr_array_unref(self->all);
  G_OBJECT_CLASS(tw_inputs_parent_class)->finalize(object);
}

static void tw_inputs_class_init(TwInputsClass *klass) {
  static const char *const names[] = {"changed", "refreshed"};
  G_OBJECT_CLASS(klass)->finalize = finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], TW_TYPE_INPUTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void tw_inputs_init(TwInputs *self) {
  static const TwJobClass starter = {
      .run = start_provider,
      .free_request = request_free,
      .free_result = provider_stop,
      .deliver = take_provider,
      .fail = on_failed,
      .starts_sound = TRUE,
  };
  self->slot = tw_job_slot_new(&starter, self);
  self->all = list_inputs(NULL);
}

TwInputs *tw_inputs_new(void) {
  return g_object_new(TW_TYPE_INPUTS, NULL);
}

void tw_inputs_refresh(TwInputs *self) {
  if (tw_job_slot_is_busy(self->slot))
    return;
  GstDeviceProvider **request = g_new(GstDeviceProvider *, 1);
  *request = detach_provider(self);
  tw_job_slot_run(self->slot, request);
}

const GPtrArray *tw_inputs_get_all(TwInputs *self) {
  return self->all;
}

static gboolean is_named(const TwInputDevice *input, const char *name) {
  g_autofree char *label = g_utf8_casefold(input->label, -1);
  g_autofree char *folded = g_utf8_casefold(name, -1);
  return g_str_equal(input->id, name) || g_str_equal(label, folded);
}

const TwInputDevice *tw_inputs_find(TwInputs *self, const char *name, GError **error) {
  if (self->all->len == 0) {
    g_set_error_literal(error, TW_ERROR, TW_ERROR_UNAVAILABLE,
                        _("There is no input to listen to. Connect a microphone, or check the "
                          "sound settings and GStreamer’s plugins."));
    return NULL;
  }
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < self->all->len; i++) {
    const TwInputDevice *input = self->all->pdata[i];
    if (name ? is_named(input, name) : input->is_default)
      return input;
    g_string_append_printf(known, "%s%s", i ? ", " : "", input->id);
  }
  if (!name)
    return self->all->pdata[0];
  g_set_error(error, TW_ERROR, TW_ERROR_UNAVAILABLE,
              _("There is no input “%s”. Connect it, or choose one of these: %s."), name,
              known->str);
  return NULL;
}
