#include "base/tw-buffer.h"
#include "base/tw-number.h"
#include "cli/tw-cli.h"
#include "report/tw-json.h"
#include "report/tw-table.h"

#include <glib/gi18n.h>
#include <math.h>

/* Each file is described in both forms as it is read, so that none has to stay open. */
typedef struct {
  gboolean is_list;
  JsonArray *objects;
  TwTable *table;
  GString *lines;
} Descriptions;

static GStrv list_speakers(const TwSourceInfo *info) {
  GStrv names = g_new0(char *, info->channels + 1);
  for (int c = 0; c < info->channels; c++)
    names[c] = g_strdup(tw_speaker_names[info->speakers[c]]);
  return names;
}

static char *join_speakers(const TwSourceInfo *info) {
  g_auto(GStrv) names = list_speakers(info);
  return g_strjoinv(" ", names);
}

static void add_tracks(JsonBuilder *builder, const TwSourceInfo *info) {
  tw_json_add_int(builder, "track", info->track);
  tw_json_begin_array(builder, "tracks");
  for (int i = 0; i < info->n_tracks; i++) {
    const TwTrack *track = &info->tracks[i];
    json_builder_begin_object(builder);
    tw_json_add_int(builder, "track", i + 1);
    tw_json_add_string(builder, "title", track->title);
    tw_json_add_string(builder, "language", track->language);
    tw_json_add_string(builder, "encoding", track->encoding);
    tw_json_add_number(builder, "sample_rate", track->sample_rate);
    tw_json_add_int(builder, "channels", track->channels);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
}

static JsonNode *make_object(const TwSourceInfo *info, const char *name, char **warnings) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_add_string(builder, "format", info->format);
  tw_json_add_number(builder, "sample_rate", info->sample_rate);
  tw_json_add_int(builder, "channels", info->channels);
  tw_json_add_int(builder, "frames", info->frames);
  tw_json_add_double(builder, "duration_s", (double)info->frames / info->sample_rate);
  tw_json_add_strings(builder, "warnings", warnings);
  tw_json_add_string(builder, "file", name);
  g_auto(GStrv) speakers = list_speakers(info);
  tw_json_add_strings(builder, "speakers", speakers);
  add_tracks(builder, info);
  tw_json_add_reading(builder, "tagged_time_expansion",
                      info->tagged_expansion > 0 ? info->tagged_expansion : NAN);
  return json_builder_get_root(json_builder_end_object(builder));
}

static void add_row(TwTable *table, const TwSourceInfo *info, const char *name, char **warnings) {
  g_autofree char *joined = *warnings ? g_strjoinv(" ", warnings) : NULL;
  tw_table_begin_row(table, name);
  tw_table_add_text(table, "format", info->format);
  tw_table_add_number(table, "sample_rate", "%.12g", info->sample_rate);
  tw_table_add_number(table, "channels", "%.0f", info->channels);
  tw_table_add_number(table, "frames", "%.0f", (double)info->frames);
  tw_table_add_number(table, "duration_s", "%.6f", (double)info->frames / info->sample_rate);
  g_autofree char *speakers = join_speakers(info);
  tw_table_add_text(table, "speakers", speakers);
  tw_table_add_number(table, "tracks", "%.0f", info->n_tracks);
  tw_table_add_text(table, "warnings", joined);
}

static void add_lines(GString *text, const TwSourceInfo *info, char **warnings) {
  g_string_printf(text, "format: %s\nsample_rate: %s\nchannels: %d\nframes: %lld\nduration_s: %s\n",
                  info->format, TW_ASCII("%.12g", info->sample_rate), info->channels,
                  (long long)info->frames,
                  TW_ASCII("%.6f", (double)info->frames / info->sample_rate));
  g_autofree char *speakers = join_speakers(info);
  g_string_append_printf(text, "speakers: %s\n", speakers);
  for (int i = 0; info->n_tracks > 1 && i < info->n_tracks; i++) {
    g_autofree char *description = tw_track_describe(&info->tracks[i]);
    g_string_append_printf(text, "track %d: %s\n", i + 1, description);
  }
  for (; *warnings; warnings++)
    g_string_append_printf(text, "warning: %s\n", *warnings);
}

static gboolean describe(const char *path, const char *name, gpointer data, GError **error) {
  const Descriptions *descriptions = data;
  g_autoptr(TwSource) source = tw_cli_open(path, error);
  if (!source || !tw_source_inspect(source, tw_cli_get_cancellable(), error))
    return FALSE;
  const TwSourceInfo *info = tw_source_get_info(source);
  g_auto(GStrv) warnings = tw_source_dup_warnings(source);
  tw_cli_warn_all(descriptions->is_list ? name : NULL, warnings);
  json_array_add_element(descriptions->objects, make_object(info, name, warnings));
  add_row(descriptions->table, info, name, warnings);
  add_lines(descriptions->lines, info, warnings);
  return TRUE;
}

static GBytes *render(const Descriptions *descriptions, TwReportFormat format, GError **error) {
  if (format == TW_REPORT_JSON) {
    g_autoptr(JsonNode) list = json_node_init_array(json_node_alloc(), descriptions->objects);
    return tw_json_format(descriptions->is_list ? list
                                                : json_array_get_element(descriptions->objects, 0));
  }
  if (format == TW_REPORT_TEXT && !descriptions->is_list)
    return g_bytes_new(descriptions->lines->str, descriptions->lines->len);
  TwBuffer buffer;
  tw_table_print(descriptions->table, tw_buffer_begin(&buffer));
  return tw_buffer_end(&buffer, error);
}

gboolean tw_command_info(char **argv, GError **error) {
  g_auto(GStrv) paths = NULL;
  TwCliReport report = {.takes_csv = TRUE};
  TwUsage usage = {
      .summary = _("Say what a recording is, how much of it decodes and what is wrong with it."),
      .files = &paths,
      .takes_many = TRUE,
      .report = &report};
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  g_autoptr(JsonArray) objects = json_array_new();
  g_autoptr(TwTable) table = tw_table_new(report.format == TW_REPORT_CSV);
  g_autoptr(GString) lines = g_string_new(NULL);
  Descriptions descriptions = {paths[1] != NULL, objects, table, lines};
  if (!tw_cli_for_each_file(paths, describe, &descriptions, error))
    return FALSE;
  g_autoptr(GBytes) content = render(&descriptions, report.format, error);
  return content && tw_cli_emit(report.path, content, paths[0], error) &&
         tw_cli_check_all_done(paths, json_array_get_length(objects), error);
}
