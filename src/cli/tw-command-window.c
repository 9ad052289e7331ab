#include "analysis/tw-lobes.h"
#include "base/tw-buffer.h"
#include "base/tw-memory.h"
#include "cli/tw-cli.h"
#include "document/tw-options.h"
#include "report/tw-json.h"

#include <glib/gi18n.h>

static GBytes *make_figures(const TwSettings *settings, char **warnings) {
  g_autoptr(TwLobes) lobes = tw_lobes_new(&settings->window, settings->size);
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "window", tw_window_names[settings->window.kind].name);
  tw_json_add_int(builder, "size", (gint64)settings->size);
  if (settings->window.kind == TW_WINDOW_KAISER)
    tw_json_add_double(builder, "beta", settings->window.beta);
  tw_json_add_double(builder, "highest_sidelobe_db", lobes->sidelobe_db);
  tw_json_add_double(builder, "first_null_bins", lobes->first_null_bins);
  tw_json_add_double(builder, "noise_bandwidth_bins", lobes->noise_bandwidth_bins);
  tw_json_add_double(builder, "scalloping_db", lobes->scalloping_db);
  tw_json_add_strings(builder, "warnings", warnings);
  return tw_json_end(builder);
}

static GBytes *make_coefficients(const TwSettings *settings, TwDevice *device, GError **error) {
  g_autofree float *coefficients = tw_new(float, settings->size, error);
  if (!coefficients ||
      !tw_device_fill_window(device, &settings->window, settings->size, coefficients, error))
    return NULL;
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  for (size_t n = 0; n < settings->size && !ferror(out); n++)
    fprintf(out, "%.9g\n", coefficients[n]);
  return tw_buffer_end(&buffer, error);
}

gboolean tw_command_window(char **argv, GError **error) {
  TwSettings settings = tw_default_settings;
  TwCliReport report = {0};
  g_autoptr(GPtrArray) given = g_ptr_array_new();
  TwUsage usage = {.summary =
                       _("Print a window’s coefficients or, as JSON, the figures of its response."),
                   .group = tw_options_new_group(&settings, TW_RESULT_WINDOW, NULL, given),
                   .report = &report};
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  if (settings.is_whole)
    return tw_fail(error, TW_ERROR_USAGE,
                   _("There is no selection here for a whole frame. Give N as a number."));
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < given->len; i++)
    if (!tw_options_is_used(&settings, given->pdata[i], TW_RESULT_WINDOW))
      g_ptr_array_add(warnings, (char *)tw_cli_warn_of_option(given->pdata[i]));

  /* No GPU starts in the time that the CPU takes for a window. */
  TwDevice *device = tw_device_find(
      g_str_equal(settings.backend, TW_BACKEND_AUTO) ? "cpu" : settings.backend, error);
  if (!device)
    return FALSE;
  g_autoptr(GBytes) content = report.format == TW_REPORT_JSON
                                  ? make_figures(&settings, (char **)warnings->pdata)
                                  : make_coefficients(&settings, device, error);
  return content && tw_cli_emit(report.path, content, NULL, error);
}
