#pragma once

#include "learn/tw-lesson.h"
#include "learn/tw-pen.h"

/* A model that is just the numbers to plot: charts one above the other, and perhaps the complex
 * plane beside them. A scene whose compute() returns one needs no figure of its own. Each chart and
 * series appears with an idea; 0 is from the start. Its text is Pango markup, and is translated
 * already, but for the labels. */

enum {
  TW_SKETCH_MAX_PANELS = 4,
  TW_PANEL_MAX_SERIES = 7
};

/* The plane's limit over the radius of the circle that is drawn on it. */
#define TW_PLANE_MARGIN 1.2

typedef enum {
  TW_MARK_CURVE,
  TW_MARK_STEMS,
  TW_MARK_DOTS,
  TW_MARK_BARS,
  TW_MARK_BANDS,  /* pale bars of the chart's whole height */
  TW_MARK_ARROWS, /* this and the next join each two points */
  TW_MARK_LINES,
  TW_MARK_MARKER, /* a dashed line at x */
} TwMark;

typedef struct {
  TwMark mark;
  TwHue hue;
  gboolean is_grey, is_faint, is_hollow;
  const char *label; /* marked with N_(), since it also names the series in CSV; may be NULL */
  int idea;
  double nudge;   /* stems are drawn this far to the right, to stand beside another series' */
  double spacing; /* of the stems; 0 means 1 */
  GArray *points; /* of x + i·y */
} TwSeries;

typedef struct {
  TwAxis x, y;
  double plane_limit; /* if not 0, this is the complex plane, out to there */
  gboolean is_tall;   /* it takes two rows */
  int idea;
  int names_idea; /* from which the plane's axes are named */
  /* The first takes the x under the pointer. On the plane it takes the angle, its range being one
   * turn, and the second takes the distance from the centre. */
  const TwControl *dragged, *stretched;
  char *result; /* after the legend, such as the sum of a series; may be NULL. The panel owns it */
  gboolean result_is_given; /* so a figure without answers keeps it */
  TwSeries series[TW_PANEL_MAX_SERIES];
  int n_series;

  /* A picture of levels that fills the chart; may be NULL. The panel owns both arrays. */
  double *levels;  /* in dBFS, a column at a time from the bottom up */
  guint32 *pixels; /* a row at a time from the top down */
  int columns, rows;
} TwPanel;

typedef struct {
  TwPanel panels[TW_SKETCH_MAX_PANELS];
  int n_panels;
  const char *formula; /* over the figure; may be NULL */
  int formula_idea;
  char *summary;  /* plain text */
  double reading; /* what the exercise asks about */
} TwSketch;

void tw_sketch_free(gpointer data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwSketch, tw_sketch_free)

/* Each takes designated initialisers, and returns what it has added. */
#define tw_sketch_add_panel(sketch, ...) tw_sketch_append_panel(sketch, &(TwPanel){__VA_ARGS__})
#define tw_panel_add_series(panel, ...) tw_panel_append_series(panel, &(TwSeries){__VA_ARGS__})
TwPanel *tw_sketch_append_panel(TwSketch *sketch, const TwPanel *panel);
TwSeries *tw_panel_append_series(TwPanel *panel, const TwSeries *series);

void tw_series_add(TwSeries *series, double x, double y);
void tw_series_join(TwSeries *series, double complex from, double complex to);

static inline double complex tw_series_get(const TwSeries *series, size_t index) {
  return g_array_index(series->points, double complex, index);
}

/* Axes for `count` samples or bins from 0, with room for the stems at both ends. */
TwAxis tw_axis_of_samples(int count);
TwAxis tw_axis_of_bins(int count);

/* A scene's functions, for a model that is a sketch. */
void tw_sketch_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                    const TwSceneContext *context);
char *tw_sketch_describe(const TwSceneContext *context);
void tw_sketch_tabulate(const TwSceneContext *context, TwTable *table);
gboolean tw_sketch_handle_pointer(const TwSceneContext *context, const TwTheme *theme,
                                  TwRect bounds, const TwPointer *pointer);

#define TW_SCENE_SKETCH(function)                                                                  \
  .compute = (function), .free_model = tw_sketch_free, .draw = tw_sketch_draw,                     \
  .describe = tw_sketch_describe, .tabulate = tw_sketch_tabulate,                                  \
  .handle_pointer = tw_sketch_handle_pointer
