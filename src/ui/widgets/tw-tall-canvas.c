#include "ui/widgets/tw-tall-canvas.h"

#include <math.h>

/* GTK asks for the least height at any width by giving none. */
#define AMPLE_WIDTH 10000

struct _TwTallCanvas {
  TwCanvas parent;
  TwMeasureFunc measure;
  gpointer data;
};

G_DEFINE_FINAL_TYPE(TwTallCanvas, tw_tall_canvas, TW_TYPE_CANVAS)

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure_plot(GtkWidget *widget, GtkOrientation orientation, int width, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline) {
  TwTallCanvas *self = TW_TALL_CANVAS(widget);
  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL && self->data) {
    TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
    *minimum = *natural = ceil(self->measure(&theme, width < 0 ? AMPLE_WIDTH : width, self->data));
  }
}

static void tw_tall_canvas_class_init(TwTallCanvasClass *klass) {
  GTK_WIDGET_CLASS(klass)->get_request_mode = get_request_mode;
  GTK_WIDGET_CLASS(klass)->measure = measure_plot;
}

static void tw_tall_canvas_init(TwTallCanvas *self) {
}

void tw_tall_canvas_set_plot(TwTallCanvas *self, TwDrawFunc draw, TwMeasureFunc measure,
                             gpointer data) {
  self->measure = measure;
  self->data = data;
  tw_canvas_set_draw_func(TW_CANVAS(self), data ? draw : NULL, data);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}
