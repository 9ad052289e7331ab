#include "ui/learn/tw-drawing-pad.h"

#include "learn/tw-lesson-signal.h"
#include "learn/tw-pen-chart.h"

#define KEY_STEP 0.1

struct _TwDrawingPad {
  TwCanvas parent;
  float points[TW_DRAWING_POINTS];
  int cursor; /* the point drawn last */
};

G_DEFINE_FINAL_TYPE(TwDrawingPad, tw_drawing_pad, TW_TYPE_CANVAS)

static guint changed_signal;

static TwChart fit_chart(TwRect bounds) {
  return (TwChart){.area = {bounds.x + 6, bounds.y + 6, bounds.width - 12, bounds.height - 12},
                   .x = {.min = 0, .max = TW_DRAWING_POINTS - 1, .style = TW_TICKS_NONE},
                   .y = tw_axis_around_zero(1, TW_TICKS_NONE)};
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  TwDrawingPad *self = data;
  TwPen pen = tw_pen(cr, theme);
  TwChart chart = fit_chart(bounds);
  tw_pen_frame(&pen, &chart);
  TwPenCurve curve = tw_curve_begin(&chart);
  for (int i = 0; i < TW_DRAWING_POINTS; i++)
    tw_curve_add(&curve, i, self->points[i]);
  tw_curve_finish(&curve, &pen, theme->hues[TW_SIGNAL_HUE], TW_MEDIUM);
  tw_pen_dot(&pen, tw_chart_point(&chart, self->cursor, self->points[self->cursor]),
             theme->foreground, 0.35);
}

/* Draws a straight line from the cursor, since a quick drag skips points. */
static void draw_to(TwDrawingPad *self, int index, double value) {
  index = CLAMP(index, 0, TW_DRAWING_POINTS - 1);
  value = CLAMP(value, -1, 1);
  double from = self->points[self->cursor];
  for (int i = index; i != self->cursor; i += i < self->cursor ? 1 : -1)
    self->points[i] = from + (value - from) * (i - self->cursor) / (index - self->cursor);
  self->points[index] = value;
  self->cursor = index;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit(self, changed_signal, 0);
}

static void on_dragged(TwDrawingPad *self, double right, double down, GtkGestureDrag *drag) {
  double x = 0, y = 0;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  TwChart chart = fit_chart(tw_canvas_get_bounds(TW_CANVAS(self)));
  draw_to(self, lround(tw_chart_value_at_x(&chart, x + right)),
          tw_chart_value_at_y(&chart, y + down));
}

static void on_pressed(TwDrawingPad *self, double x, double y, GtkGestureDrag *drag) {
  TwChart chart = fit_chart(tw_canvas_get_bounds(TW_CANVAS(self)));
  self->cursor = CLAMP(lround(tw_chart_value_at_x(&chart, x)), 0, TW_DRAWING_POINTS - 1);
  gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  on_dragged(self, 0, 0, drag);
}

static gboolean on_key(TwDrawingPad *self, guint key, guint code, GdkModifierType modifiers) {
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  if (!across && !up)
    return GDK_EVENT_PROPAGATE;
  int index = CLAMP(self->cursor + across, 0, TW_DRAWING_POINTS - 1);
  draw_to(self, index,
          self->points[modifiers & GDK_SHIFT_MASK ? self->cursor : index] + up * KEY_STEP);
  return GDK_EVENT_STOP;
}

static void tw_drawing_pad_class_init(TwDrawingPadClass *klass) {
  changed_signal = g_signal_new("changed", TW_TYPE_DRAWING_PAD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_drawing_pad_init(TwDrawingPad *self) {
  for (int i = 0; i < TW_DRAWING_POINTS; i++)
    self->points[i] = 0.8 * asin(cimag(tw_turn((double)i / TW_DRAWING_POINTS))) / G_PI_2;
  tw_canvas_set_draw_func(TW_CANVAS(self), draw, self);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");

  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_pressed), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

const float *tw_drawing_pad_get_points(TwDrawingPad *self) {
  return self->points;
}

void tw_drawing_pad_set_points(TwDrawingPad *self, const float *points) {
  memcpy(self->points, points, sizeof self->points);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit(self, changed_signal, 0);
}
