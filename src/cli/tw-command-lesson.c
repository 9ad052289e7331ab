#include "base/tw-output.h"
#include "cli/tw-cli-figure.h"
#include "cli/tw-cli.h"
#include "config.h"
#include "learn/tw-scene-picture.h"
#include "report/tw-json.h"

#include <glib/gi18n.h>

typedef struct {
  gboolean lists, is_json, hides_answers;
  char *output, *width, *height;
  GStrv names;
  TwCliFigure figure;
} Options;

static void options_clear(Options *options) {
  g_free(options->output);
  g_free(options->width);
  g_free(options->height);
  g_strfreev(options->names);
  tw_cli_figure_clear(&options->figure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Warns of each, and returns the sentences. */
static GPtrArray *warn_of_picture_options(const Options *options) {
  GPtrArray *warnings = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  g_autofree const char **given = tw_cli_figure_list_given(&options->figure);
  for (const char **name = given; *name; name++)
    g_ptr_array_add(warnings, (char *)tw_cli_warn_of_option(*name));
  const char *own[] = {options->width ? "width" : NULL, options->height ? "height" : NULL,
                       options->hides_answers ? "no-answers" : NULL};
  for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
    if (own[i])
      g_ptr_array_add(warnings, (char *)tw_cli_warn_of_option(own[i]));
  return warnings;
}

static GBytes *list_as_json(char **warnings) {
  g_autoptr(JsonBuilder) builder = tw_json_begin();
  tw_json_begin_array(builder, "parts");
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      json_builder_begin_object(builder);
      tw_json_add_string(builder, "id", (*scene)->name);
      tw_json_add_string(builder, "lesson", (*lesson)->title);
      tw_json_add_string(builder, "title", (*scene)->title);
      tw_json_add_int(builder, "exercises", (*scene)->exercise != NULL);
      json_builder_end_object(builder);
    }
  json_builder_end_array(builder);
  tw_json_add_strings(builder, "warnings", warnings);
  return tw_json_end(builder);
}

static GBytes *list_as_text(void) {
  GString *text = g_string_new(NULL);
  for (int i = 0; tw_lessons[i]; i++) {
    g_string_append_printf(text, "%d. %s\n", i + 1, _(tw_lessons[i]->title));
    for (const TwScene *const *scene = tw_lessons[i]->scenes; *scene; scene++)
      g_string_append_printf(text, "  %-13s%s\n", (*scene)->name, _((*scene)->title));
  }
  return g_string_free_to_bytes(text);
}

static GBytes *list(const Options *options, GError **error) {
  if (options->output &&
      !tw_output_check_extension(options->output, (const char *[]){".txt", ".json", NULL}, error))
    return NULL;
  g_autoptr(GPtrArray) warnings = warn_of_picture_options(options);
  return tw_cli_choose_format(options->output, options->is_json) == TW_REPORT_JSON
             ? list_as_json((char **)warnings->pdata)
             : list_as_text();
}

static GBytes *draw(const Options *options, GError **error) {
  TwFigure figure = {.width = TW_SCENE_PICTURE_WIDTH, .height = TW_SCENE_PICTURE_HEIGHT};
  const TwScene *scene = tw_scene_find(options->names[0], NULL, error);
  static const char *const extensions[] = {".png", ".svg", ".pdf", ".csv", NULL};
  if (!scene || !tw_output_check_extension(options->output, extensions, error) ||
      !tw_cli_parse_count(options->width, _("Width"), TW_MAX_PICTURE_SIDE, &figure.width, error) ||
      !tw_cli_parse_count(options->height, _("Height"), TW_MAX_PICTURE_SIDE, &figure.height,
                          error) ||
      !tw_cli_figure_parse(&options->figure, &figure, error))
    return NULL;
  g_autoptr(TwSceneResult) result =
      tw_scene_result_compute_last_idea(scene, tw_cli_get_cancellable(), error);
  if (!result)
    return NULL;
  if (tw_cli_choose_format(options->output, FALSE) == TW_REPORT_CSV) {
    g_ptr_array_unref(warn_of_picture_options(options));
    return tw_scene_to_csv(scene, &result->context, error);
  }
  result->context.hides_answers = options->hides_answers;
  return tw_scene_picture_render(scene, &result->context, &figure, options->output, error);
}

gboolean tw_command_lesson(char **argv, GError **error) {
  g_auto(Options) options = {0};
  const GOptionEntry entries[] = {
      {"list", 0, 0, G_OPTION_ARG_NONE, &options.lists, N_("List the parts"), NULL},
      {"json", 0, 0, G_OPTION_ARG_NONE, &options.is_json, N_("List them as JSON"), NULL},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
       N_("Write a .png, .svg, .pdf or .csv file"), N_("FILE")},
      {"width", 0, 0, G_OPTION_ARG_FILENAME, &options.width, N_("A picture’s width (960)"),
       N_("PIXELS")},
      {"height", 0, 0, G_OPTION_ARG_FILENAME, &options.height, N_("A picture’s height (600)"),
       N_("PIXELS")},
      {"no-answers", 0, 0, G_OPTION_ARG_NONE, &options.hides_answers,
       N_("Leave out the sentence under the figure, and the results in it"), NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.names, NULL, N_("[PART]")},
      {0},
  };
  TwUsage usage = {.summary = _("List the lessons’ parts, or draw one."),
                   .entries = entries,
                   .group = g_option_group_new(NULL, NULL, NULL, NULL, NULL)};
  g_option_group_set_translation_domain(usage.group, GETTEXT_PACKAGE);
  tw_cli_figure_add_options(&options.figure, usage.group);
  if (!tw_cli_parse(argv, &usage, error))
    return FALSE;
  if (options.lists ? options.names != NULL
                    : !options.names || options.names[1] || !options.output || options.is_json)
    return tw_fail(error, TW_ERROR_USAGE, _("Give either --list, or a part’s name and -o FILE."));

  g_autoptr(GBytes) content = options.lists ? list(&options, error) : draw(&options, error);
  return content && tw_cli_emit(options.output, content, NULL, error);
}
