#include "plot/tw-figure.h"

#include <glib/gi18n.h>
#include <math.h>

const TwFigure tw_default_figure = {.width = 1200, .height = 512};

/* Translators: the colours of a saved picture. */
const TwName tw_figure_theme_names[] = {{"light", N_("Light")}, {"dark", N_("Dark")}, {0}};

TwTheme tw_figure_get_theme(const TwFigure *figure) {
  return tw_theme_get(figure->is_dark, FALSE);
}

GBytes *tw_figure_render(const TwFigure *figure, TwDrawFunc draw, gpointer plot,
                         const char *caption, const char *path, GError **error) {
  TwPicture picture = {
      .width = figure->width,
      .height = figure->height,
      .theme = tw_figure_get_theme(figure),
      .draw = draw,
      .data = plot,
      .caption = figure->hides_caption ? NULL : caption,
      .title = figure->title,
      .dpi = figure->dpi,
  };
  return tw_picture_render(&picture, path, error);
}

char *tw_figure_dup_flags(const TwFigure *figure) {
  GString *flags = g_string_new(NULL);
  g_string_printf(flags, " --width=%d --height=%d", figure->width, figure->height);
  if (figure->dpi > 0)
    g_string_append_printf(flags, " --dpi=%ld", lround(figure->dpi));
  if (figure->is_dark)
    g_string_append(flags, " --theme=dark");
  if (figure->hides_caption)
    g_string_append(flags, " --no-caption");
  if (figure->title && *figure->title) {
    g_autofree char *title = g_shell_quote(figure->title);
    g_string_append_printf(flags, " --title=%s", title);
  }
  return g_string_free(flags, FALSE);
}
