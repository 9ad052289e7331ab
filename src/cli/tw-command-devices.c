#include "cli/tw-cli.h"
#include "compute/tw-device.h"
#include "report/tw-json.h"

#include <glib/gi18n.h>

static const char *get_kind(const TwDevice *device) {
  return device->kind == TW_DEVICE_GPU ? "gpu" : "cpu";
}

static GBytes *make_json(void) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_begin_array(builder, "devices");
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++) {
    const GPtrArray *devices = tw_backend_get_devices(*backend, NULL);
    for (guint i = 0; devices && i < devices->len; i++) {
      const TwDevice *device = devices->pdata[i];
      json_builder_begin_object(builder);
      tw_json_add_string(builder, "id", device->id);
      tw_json_add_string(builder, "backend", tw_backend_get_name(*backend));
      tw_json_add_string(builder, "name", device->name);
      tw_json_add_string(builder, "kind", get_kind(device));
      json_builder_end_object(builder);
    }
  }
  json_builder_end_array(builder);

  tw_json_begin_array(builder, "unavailable");
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++) {
    g_autoptr(GError) reason = NULL;
    if (tw_backend_get_devices(*backend, &reason))
      continue;
    json_builder_begin_object(builder);
    tw_json_add_string(builder, "backend", tw_backend_get_name(*backend));
    tw_json_add_string(builder, "reason", reason->message);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  tw_json_add_strings(builder, "warnings", (char *[]){NULL});
  return tw_json_end(builder);
}

static GBytes *make_text(void) {
  GString *text = g_string_new(NULL);
  for (const TwBackend *const *backend = tw_backends(); *backend; backend++) {
    g_autoptr(GError) reason = NULL;
    const GPtrArray *devices = tw_backend_get_devices(*backend, &reason);
    if (!devices)
      g_string_append_printf(text, "%-9s -    %s\n", tw_backend_get_name(*backend),
                             reason->message);
    for (guint i = 0; devices && i < devices->len; i++) {
      const TwDevice *device = devices->pdata[i];
      g_string_append_printf(text, "%-9s %s  %s\n", device->id, get_kind(device), device->name);
    }
  }
  return g_string_free_to_bytes(text);
}

gboolean tw_command_devices(char **argv, GError **error) {
  TwCliReport report = {0};
  TwUsage usage = {.summary =
                       _("List the devices that can compute, and say why a backend is missing."),
                   .report = &report};
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  g_autoptr(GBytes) content = report.format == TW_REPORT_JSON ? make_json() : make_text();
  return tw_cli_emit(report.path, content, NULL, error);
}
