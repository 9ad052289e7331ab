#include "cli/tw-cli-figure.h"

#include "base/tw-number.h"

#include <glib/gi18n.h>

void tw_cli_figure_clear(TwCliFigure *typed) {
  g_free(typed->dpi);
  g_free(typed->title);
  g_free(typed->theme);
}

/* Read as file names, so that GOption passes the bytes on whatever the locale. */
void tw_cli_figure_add_options(TwCliFigure *typed, GOptionGroup *group) {
  const GOptionEntry entries[] = {
      {"dpi", 0, 0, G_OPTION_ARG_FILENAME, &typed->dpi,
       N_("A picture’s resolution; 192 doubles its pixels each way (96)"), N_("COUNT")},
      {"title", 0, 0, G_OPTION_ARG_FILENAME, &typed->title, N_("A line over the picture"),
       N_("TEXT")},
      {"no-caption", 0, 0, G_OPTION_ARG_NONE, &typed->hides_caption,
       N_("Leave out the settings under the picture"), NULL},
      {"theme", 0, 0, G_OPTION_ARG_FILENAME, &typed->theme, N_("light or dark (light)"),
       N_("NAME")},
      {0},
  };
  g_option_group_add_entries(group, entries);
}

gboolean tw_cli_figure_parse(const TwCliFigure *typed, TwFigure *figure, GError **error) {
  int theme =
      typed->theme ? tw_names_parse(tw_figure_theme_names, typed->theme, _("Theme"), error) : 0;
  g_autofree char *title = typed->title ? g_utf8_make_valid(typed->title, -1) : NULL;
  figure->title = g_intern_string(title);
  figure->is_dark = theme == 1;
  figure->hides_caption = typed->hides_caption;
  return theme >= 0 && (!typed->dpi || tw_number_parse(typed->dpi, _("Resolution"), TW_LOWEST_DPI,
                                                       TW_HIGHEST_DPI, &figure->dpi, error));
}

const char **tw_cli_figure_list_given(const TwCliFigure *typed) {
  const char *all[] = {typed->dpi ? "dpi" : NULL, typed->title ? "title" : NULL,
                       typed->hides_caption ? "no-caption" : NULL, typed->theme ? "theme" : NULL};
  const char **names = g_new0(const char *, G_N_ELEMENTS(all) + 1);
  for (size_t i = 0, count = 0; i < G_N_ELEMENTS(all); i++)
    if (all[i])
      names[count++] = all[i];
  return names;
}
