#include "base/tw-number.h"
#include "cli/tw-cli-analysis.h"
#include "report/tw-json.h"

#include <glib/gi18n.h>

static GBytes *make_json(const TwSourceInfo *info, char **warnings) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "format", info->format);
  tw_json_add_number(builder, "sample_rate", info->sample_rate);
  tw_json_add_int(builder, "channels", info->channels);
  tw_json_add_int(builder, "frames", info->frames);
  tw_json_add_double(builder, "duration_s", (double)info->frames / info->sample_rate);
  tw_json_add_strings(builder, "warnings", warnings);
  return tw_json_end(builder);
}

static GBytes *make_text(const TwSourceInfo *info, char **warnings) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "format: %s\nsample_rate: %s\nchannels: %d\nframes: %lld\nduration_s: %s\n",
                  info->format, TW_ASCII("%.12g", info->sample_rate), info->channels,
                  (long long)info->frames,
                  TW_ASCII("%.6f", (double)info->frames / info->sample_rate));
  for (; *warnings; warnings++)
    g_string_append_printf(text, "warning: %s\n", *warnings);
  return g_string_free_to_bytes(text);
}

gboolean tw_command_info(char **argv, GError **error) {
  const char *path = NULL;
  TwCliReport report = {0};
  TwUsage usage = {
      .summary = _("Say what a recording is, how much of it decodes and what is wrong with it."),
      .file = &path,
      .report = &report};
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  g_autoptr(TwSource) source = tw_source_open(path, tw_cli_get_cancellable(), error);
  if (!source || !tw_source_inspect(source, tw_cli_get_cancellable(), error))
    return FALSE;
  g_auto(GStrv) warnings = tw_source_dup_warnings(source);
  tw_cli_warn_all(warnings);
  g_autoptr(GBytes) content =
      (report.is_json ? make_json : make_text)(tw_source_get_info(source), warnings);
  return tw_cli_emit(report.path, content, path, error);
}
