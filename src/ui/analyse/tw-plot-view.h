#pragma once

#include "document/tw-analyser.h"
#include "plot/tw-chart.h"
#include "ui/widgets/tw-canvas.h"

/* A canvas whose axes zoom and pan by wheel, drag and keyboard, the same way in every plot. It
 * emits "readout" with a line about what is under the cursor, and "held" with whether a button is
 * down on it. Its property "harmonic-ruler" says whether lines at the multiples of the cursor's
 * frequency follow it. */
#define TW_TYPE_PLOT_VIEW (tw_plot_view_get_type())
G_DECLARE_DERIVABLE_TYPE(TwPlotView, tw_plot_view, TW, PLOT_VIEW, TwCanvas)

struct _TwPlotViewClass {
  TwCanvasClass parent;

  /* The chart at that height, or the nearest one; the main one for NAN. FALSE while there is
   * nothing to show. */
  gboolean (*get_chart)(TwPlotView *self, double y, TwChart *chart);
  /* As tw_axis_move(), on the x or the y axis of that chart. */
  void (*move)(TwPlotView *self, const TwChart *chart, GtkOrientation axis, double zoom,
               double anchor, double shift);
  void (*reset)(TwPlotView *self);

  void (*hover)(TwPlotView *self, double x, double y); /* NAN when the pointer leaves */
  void (*click)(TwPlotView *self, double x, double y, int n_presses);
  void (*step_cursor)(TwPlotView *self, int direction);
  /* Optional: what a drag inside the chart does instead of panning. */
  void (*select)(TwPlotView *self, double from_x, double from_y, double to_x, double to_y);
};

void tw_plot_view_set_readout(TwPlotView *self, const char *text);

/* Whether the buttons in the bar over it leave no room for that line. */
gboolean tw_plot_view_is_narrow(TwPlotView *self);

/* Hovers again where the pointer rests, after the picture under it has changed. */
void tw_plot_view_repeat_hover(TwPlotView *self);

/* Ignores the pointer until it moves, for a cursor that the keyboard has set. */
void tw_plot_view_forget_pointer(TwPlotView *self);

/* Whether Shift is held for the click that is being handled. */
gboolean tw_plot_view_is_shift_click(TwPlotView *self);

gboolean tw_plot_view_has_harmonic_ruler(TwPlotView *self);

/* Moves the frequency axis that the spectrum and the spectrogram share. */
void tw_plot_view_move_frequency(TwDocument *document, TwAxis axis, double sample_rate, double zoom,
                                 double anchor, double shift);
void tw_plot_view_reset_frequency(TwDocument *document);
