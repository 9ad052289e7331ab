#pragma once

#include "base/tw-names.h"
#include "plot/tw-picture.h"

#define TW_LOWEST_DPI 24
#define TW_HIGHEST_DPI 2400

/* What a person chooses for a saved picture, in the window or on the command line. */
typedef struct {
  int width, height; /* at the screen's resolution, without title and caption */
  double dpi;        /* 0 if none was asked for */
  const char *title; /* plain text; may be NULL */
  gboolean hides_caption;
  gboolean is_dark;
} TwFigure;

/* 1200 × 512, light, with its caption. */
extern const TwFigure tw_default_figure;

/* Light, then dark. */
extern const TwName tw_figure_theme_names[];

TwTheme tw_figure_get_theme(const TwFigure *figure);

/* As tw_picture_render(), for a plot that fills any size. */
GBytes *tw_figure_render(const TwFigure *figure, TwDrawFunc draw, gpointer plot,
                         const char *caption, const char *path, GError **error);

/* The options, each after a space, that ask twiddle-cli for this figure, quoted for a shell. */
char *tw_figure_dup_flags(const TwFigure *figure);
