#include "cli/tw-cli-analysis.h"

#include "analysis/tw-calibrator.h"
#include "base/tw-number.h"
#include "base/tw-output.h"
#include "cli/tw-cli-figure.h"
#include "document/tw-units.h"

#include <glib/gi18n.h>

enum {
  LONGEST_SIDE = 1 << 24
};
#define LOUDEST_CALIBRATOR_DB 200.0

/* The options that are not settings, as they were typed. */
typedef struct {
  char *width, *height, *tone, *tone_level, *match;
  gboolean is_json;
  TwCliFigure figure;
} Texts;

static void texts_clear(Texts *texts) {
  char *all[] = {texts->width, texts->height, texts->tone, texts->tone_level, texts->match};
  for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
    g_free(all[i]);
  tw_cli_figure_clear(&texts->figure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, texts_clear)

static void entry_clear(gpointer data) {
  TwReportEntry *entry = data;
  g_free(entry->file);
  tw_findings_free(entry->findings);
}

void tw_cli_analysis_clear(TwCliAnalysis *analysis) {
  g_strfreev(analysis->paths);
  g_free(analysis->output);
  g_clear_pointer(&analysis->given, g_ptr_array_unref);
  g_clear_pointer(&analysis->warnings, g_ptr_array_unref);
  g_clear_pointer(&analysis->entries, g_array_unref);
}

static gboolean parse(TwCliAnalysis *self, char **argv, Texts *texts, GError **error) {
  const TwCliAnalysisUsage *usage = self->usage;
  int unless_calibrated =
      usage->results & tw_options_get_affected("calibration") ? 0 : G_OPTION_FLAG_HIDDEN;
  GOptionGroup *group = tw_options_new_group(
      &self->settings, usage->results | (usage->width_help ? TW_RESULT_PICTURE : 0), usage->ignored,
      self->given);
  g_option_group_add_entries(
      group,
      (GOptionEntry[]){
          {"calibration-tone", 0, unless_calibrated, G_OPTION_ARG_FILENAME, &texts->tone,
           N_("Calibrate from this recording of a calibrator"), N_("FILE")},
          {"calibration-level", 0, unless_calibrated, G_OPTION_ARG_FILENAME, &texts->tone_level,
           N_("That calibrator’s level (94)"), N_("DB")},
          {"output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, usage->output_help, N_("FILE")},
          {0}});
  if (!usage->needs_output)
    g_option_group_add_entries(group, (GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE,
                                                        &texts->is_json, N_("Print JSON"), NULL},
                                                       {0}});
  if (usage->width_help) {
    g_option_group_add_entries(group,
                               (GOptionEntry[]){{"width", 0, 0, G_OPTION_ARG_FILENAME,
                                                 &texts->width, usage->width_help, N_("PIXELS")},
                                                {"height", 0, 0, G_OPTION_ARG_FILENAME,
                                                 &texts->height, usage->height_help, N_("PIXELS")},
                                                {0}});
    tw_cli_figure_add_options(&texts->figure, group);
  }
  if (usage->can_overlay)
    g_option_group_add_entries(
        group,
        (GOptionEntry[]){{"match", 0, 0, G_OPTION_ARG_FILENAME, &texts->match,
                          N_("loudness brings later files to the first one’s (none)"), N_("NAME")},
                         {"difference", 0, 0, G_OPTION_ARG_NONE, &self->report.has_differences,
                          N_("Add each later file less the first"), NULL},
                         {0}});
  TwUsage common = {.summary = _(usage->summary),
                    .entries = usage->entries,
                    .group = group,
                    .files = &self->paths,
                    .takes_many = usage->takes_many};
  return tw_cli_parse(argv, &common, error);
}

static void warn_of_option(TwCliAnalysis *self, const char *option) {
  g_ptr_array_add(self->warnings, g_strdup(tw_cli_warn_of_option(option)));
}

void tw_cli_analysis_ignore(TwCliAnalysis *analysis, const char *option) {
  guint index = 0;
  if (g_ptr_array_find_with_equal_func(analysis->given, option, g_str_equal, &index))
    warn_of_option(analysis, option);
  while (g_ptr_array_find_with_equal_func(analysis->given, option, g_str_equal, &index))
    g_ptr_array_remove_index(analysis->given, index);
}

static void warn_of_unused(TwCliAnalysis *self, const Texts *texts) {
  const TwCliAnalysisUsage *usage = self->usage;
  TwResults used = usage->results | (self->is_picture ? TW_RESULT_PICTURE : 0);
  g_autofree const char **names = tw_options_list(TW_RESULT_ALL);
  for (const char **name = names; *name; name++)
    if (!tw_options_is_used(&self->settings, *name, used) ||
        (usage->ignored && g_strv_contains(usage->ignored, *name)))
      tw_cli_analysis_ignore(self, *name);

  gboolean is_sized = self->is_picture || usage->needs_output;
  const struct {
    const char *name;
    gboolean is_unused;
  } others[] = {
      {"width", texts->width && !is_sized},
      {"height", texts->height && !is_sized},
      {"calibration-tone", texts->tone && !(used & tw_options_get_affected("calibration"))},
      {"calibration-level", texts->tone_level && !texts->tone},
      {"match", texts->match && !self->report.is_list},
      {"difference",
       self->report.has_differences &&
           (!self->report.is_list || (self->is_picture && !(used & TW_RESULT_CURVE)))},
      {"json", texts->is_json && self->report.format != TW_REPORT_JSON},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
    if (others[i].is_unused)
      warn_of_option(self, others[i].name);
  g_autofree const char **of_figures = tw_cli_figure_list_given(&texts->figure);
  for (const char **name = of_figures; *name && !self->is_picture; name++)
    warn_of_option(self, *name);
}

static gboolean check_output(const TwCliAnalysis *self, const Texts *texts, GError **error) {
  if (!self->output)
    return !self->usage->needs_output ||
           tw_fail(error, TW_ERROR_USAGE, _("Name the file to write with -o."));
  const TwMicrophone *microphone = self->settings.scaling.microphone;
  for (char **path = self->paths; *path; path++)
    if (!tw_output_check(self->output, *path, error))
      return FALSE;
  return tw_output_check(self->output, texts->tone, error) &&
         tw_output_check(self->output, microphone ? microphone->path : NULL, error) &&
         tw_output_check_extension(self->output, self->usage->extensions, error) &&
         (!self->is_picture || self->usage->needs_output ||
          tw_picture_check_size(self->figure.width, self->figure.height, error));
}

static gboolean calibrate(TwCliAnalysis *self, const Texts *texts, GError **error) {
  double level = TW_CALIBRATOR_LEVEL_DB;
  g_autofree char *typed = tw_unit_remove(texts->tone_level, TW_UNIT_DECIBELS);
  if (typed && !tw_number_parse(typed, _("Calibrator’s level"), -LOUDEST_CALIBRATOR_DB,
                                LOUDEST_CALIBRATOR_DB, &level, error))
    return FALSE;
  if (!texts->tone)
    return TRUE;
  if (self->settings.scaling.is_calibrated)
    return tw_fail(error, TW_ERROR_USAGE, _("Give --calibration or --calibration-tone, not both."));
  g_autoptr(TwSource) recording = tw_source_open(texts->tone, tw_cli_get_cancellable(), error);
  if (!recording ||
      !tw_calibrator_apply(&self->settings, recording, level, tw_cli_get_monitor(), error))
    return FALSE;
  g_auto(GStrv) warnings = tw_source_dup_warnings(recording);
  for (char **warning = warnings; *warning; warning++) {
    g_ptr_array_add(self->warnings,
                    g_strdup_printf("%s: %s", tw_source_get_info(recording)->name, *warning));
    tw_cli_warn(self->warnings->pdata[self->warnings->len - 1]);
  }
  return TRUE;
}

gboolean tw_cli_analysis_begin(TwCliAnalysis *self, char **argv, const TwCliAnalysisUsage *usage,
                               GError **error) {
  static const TwName matches[] = {{"none", NULL}, {"loudness", NULL}, {0}};
  *self = (TwCliAnalysis){
      .usage = usage,
      .settings = tw_default_settings,
      .figure = tw_default_figure,
      .given = g_ptr_array_new(),
      .warnings = g_ptr_array_new_null_terminated(1, g_free, TRUE),
      .entries = g_array_new(FALSE, FALSE, sizeof(TwReportEntry)),
  };
  g_array_set_clear_func(self->entries, entry_clear);
  g_auto(Texts) texts = {0};
  if (!parse(self, argv, &texts, error) ||
      !tw_cli_parse_count(texts.width, _("Width"), LONGEST_SIDE, &self->figure.width, error) ||
      !tw_cli_parse_count(texts.height, _("Height"), LONGEST_SIDE, &self->figure.height, error) ||
      !tw_cli_figure_parse(&texts.figure, &self->figure, error))
    return FALSE;
  int match = texts.match ? tw_names_parse(matches, texts.match, _("Match"), error) : 0;
  tw_options_settle_window(&self->settings, self->given);
  if (!(usage->results & tw_options_get_affected("size")))
    self->settings = tw_settings_with_own_size(&self->settings, tw_default_settings.size);
  self->is_picture = self->output && tw_picture_can_render(self->output);
  self->report.is_list = self->paths[1] != NULL;
  self->report.format = tw_cli_choose_format(self->output, texts.is_json);
  self->matches_loudness = match > 0 && self->report.is_list;
  if (match < 0 || !check_output(self, &texts, error) || !calibrate(self, &texts, error) ||
      !tw_settings_check(&self->settings, NULL, error))
    return FALSE;
  warn_of_unused(self, &texts);
  return TRUE;
}

typedef struct {
  TwCliAnalysis *analysis;
  TwQuery query;
  TwResults wanted;
} Turn;

/* Without the first file, another would quietly become the one that the rest are held to. */
static void give_up_comparing(TwCliAnalysis *self) {
  if (self->matches_loudness)
    warn_of_option(self, "match");
  if (self->report.has_differences && self->report.is_list)
    warn_of_option(self, "difference");
  self->matches_loudness = self->report.has_differences = FALSE;
}

static gboolean analyse_file(const char *path, const char *name, gpointer data, GError **error) {
  Turn turn = *(Turn *)data;
  TwCliAnalysis *self = turn.analysis;
  g_autoptr(TwSource) source = turn.query.source = tw_cli_open(path, error);
  g_autoptr(TwFindings) findings = tw_findings_new();
  if (!source ||
      !tw_findings_complete(findings, &turn.query, turn.wanted, tw_cli_get_monitor(), error)) {
    if (self->entries->len == 0)
      give_up_comparing(self);
    return FALSE;
  }
  g_auto(GStrv) warnings = tw_findings_dup_warnings(findings);
  tw_cli_warn_all(self->report.is_list ? name : NULL, warnings);
  TwReportEntry entry = {.file = g_strdup(name), .findings = g_steal_pointer(&findings)};
  if (self->matches_loudness && self->entries->len > 0)
    entry.gain_db = tw_levels_match(g_array_index(self->entries, TwReportEntry, 0).findings->levels,
                                    entry.findings->levels);
  g_array_append_val(self->entries, entry);
  return TRUE;
}

gboolean tw_cli_analysis_run(TwCliAnalysis *self, TwQuery query, TwResults wanted, GError **error) {
  query.settings = self->settings;
  Turn turn = {self, query, wanted | (self->matches_loudness ? TW_RESULT_LEVELS : 0)};
  if (!tw_cli_for_each_file(self->paths, analyse_file, &turn, error))
    return FALSE;
  self->report.entries = (TwReportEntry *)self->entries->data;
  self->report.n_entries = self->entries->len;
  self->report.warnings = (char **)self->warnings->pdata;
  return TRUE;
}

gboolean tw_cli_analysis_end(TwCliAnalysis *self, GBytes *content, GError **error) {
  g_autoptr(GBytes) owned = content;
  return owned && tw_cli_emit(self->output, owned, self->paths[0], error) &&
         tw_cli_check_all_done(self->paths, self->entries->len, error);
}

GBytes *tw_cli_analysis_draw(const TwCliAnalysis *self, TwDrawFunc draw, gpointer plot,
                             const char *caption, GError **error) {
  return tw_figure_render(&self->figure, draw, plot, caption, self->output, error);
}

gboolean tw_cli_analysis_tabulate(char **argv, const char *summary, TwResults results,
                                  GBytes *(*report)(const TwReport *report, GError **error),
                                  GError **error) {
  const TwCliAnalysisUsage usage = {
      .summary = summary,
      .results = results,
      .extensions = tw_cli_table_extensions,
      .output_help = TW_CLI_TABLE_HELP,
      .takes_many = TRUE,
  };
  g_auto(TwCliAnalysis) analysis = {0};
  return tw_cli_analysis_begin(&analysis, argv, &usage, error) &&
         tw_cli_analysis_run(&analysis, (TwQuery){0}, results, error) &&
         tw_cli_analysis_end(&analysis, report(&analysis.report, error), error);
}
