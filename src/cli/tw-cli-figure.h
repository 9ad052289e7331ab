#pragma once

#include "plot/tw-figure.h"

/* The options of every command that draws, as they were typed. */
typedef struct {
  char *dpi, *title, *theme;
  gboolean hides_caption;
} TwCliFigure;

void tw_cli_figure_clear(TwCliFigure *typed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwCliFigure, tw_cli_figure_clear)

void tw_cli_figure_add_options(TwCliFigure *typed, GOptionGroup *group);

/* Sets all but the figure's size. Its title lives as long as the program. */
gboolean tw_cli_figure_parse(const TwCliFigure *typed, TwFigure *figure, GError **error);

/* The names of the options that were given, to warn of when nothing is drawn. Free the array only.
 */
const char **tw_cli_figure_list_given(const TwCliFigure *typed);
