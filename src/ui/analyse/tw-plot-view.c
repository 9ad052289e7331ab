#include "ui/analyse/tw-plot-view.h"

#include <math.h>

#define WHEEL_ZOOM 1.25
#define KEY_ZOOM 1.5
#define PAN_STEP 0.1
#define DRAG_THRESHOLD 4.0
#define TOUCHPAD_PIXELS_PER_NOTCH 25.0
#define FEWEST_BINS 4.0
#define NARROW_WIDTH 54.0 /* in multiples of the font size */

typedef struct {
  double pointer_x, pointer_y;
  double dragged_x, dragged_y;
  gboolean is_dragging, is_shift_click;
  gboolean follows_pointer;
  gboolean has_harmonic_ruler;
} TwPlotViewPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(TwPlotView, tw_plot_view, TW_TYPE_CANVAS)

enum {
  PROP_HARMONIC_RULER = 1
};

static guint readout_signal, held_signal;

/* About the point (x, y), or about the middle where that is NAN. */
static void move(TwPlotView *self, GtkOrientation axis, double x, double y, double zoom,
                 double shift) {
  TwPlotViewClass *klass = TW_PLOT_VIEW_GET_CLASS(self);
  TwChart chart;
  if (!klass->get_chart(self, y, &chart))
    return;
  TwRect area = chart.area;
  double anchor = axis == GTK_ORIENTATION_HORIZONTAL ? (x - area.x) / area.width
                                                     : 1 - (y - area.y) / area.height;
  klass->move(self, &chart, axis, zoom, isnan(anchor) ? 0.5 : CLAMP(anchor, 0, 1), shift);
  tw_plot_view_repeat_hover(self);
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
  double notch = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL
                     ? 1
                     : TOUCHPAD_PIXELS_PER_NOTCH;
  TwChart chart;
  if (!TW_PLOT_VIEW_GET_CLASS(self)->get_chart(self, priv->pointer_y, &chart))
    return FALSE;
  GtkOrientation axis = keys & GDK_CONTROL_MASK || priv->pointer_x < chart.area.x
                            ? GTK_ORIENTATION_VERTICAL
                            : GTK_ORIENTATION_HORIZONTAL;
  gboolean pans = keys & GDK_SHIFT_MASK || fabs(dx) > fabs(dy);
  move(self, axis, priv->pointer_x, priv->pointer_y, pans ? 1 : pow(WHEEL_ZOOM, -dy / notch),
       pans ? PAN_STEP * (dx + dy) / notch : 0);
  return TRUE;
}

static void on_motion(TwPlotView *self, double x, double y) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  /* GTK repeats the position after each layout, which must not undo a cursor set by keyboard. */
  if (x == priv->pointer_x && y == priv->pointer_y)
    return;
  priv->pointer_x = x;
  priv->pointer_y = y;
  priv->follows_pointer = !isnan(x);
  TW_PLOT_VIEW_GET_CLASS(self)->hover(self, x, y);
}

static void on_leave(TwPlotView *self) {
  on_motion(self, NAN, NAN);
}

static void on_drag_begin(TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  priv->dragged_x = priv->dragged_y = 0;
  priv->is_dragging = FALSE;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  g_signal_emit(self, held_signal, 0, TRUE);
}

static void on_drag_end(TwPlotView *self) {
  g_signal_emit(self, held_signal, 0, FALSE);
}

static void on_drag(GtkGestureDrag *gesture, double offset_x, double offset_y, TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  TwPlotViewClass *klass = TW_PLOT_VIEW_GET_CLASS(self);
  double x = 0, y = 0;
  TwChart chart;
  gtk_gesture_drag_get_start_point(gesture, &x, &y);
  priv->is_dragging |= hypot(offset_x, offset_y) >= DRAG_THRESHOLD;
  if (!priv->is_dragging || !klass->get_chart(self, y, &chart))
    return;

  gboolean is_plain =
      gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_PRIMARY &&
      !(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) &
        GDK_SHIFT_MASK);
  gboolean is_on_y_axis = x < chart.area.x;
  gboolean is_on_x_axis = y > chart.area.y + chart.area.height;
  if (klass->select && is_plain && !is_on_x_axis && !is_on_y_axis) {
    klass->select(self, x, y, x + offset_x, y + offset_y);
    return;
  }
  if (!is_on_y_axis)
    move(self, GTK_ORIENTATION_HORIZONTAL, x, y, 1,
         (priv->dragged_x - offset_x) / chart.area.width);
  if (!is_on_x_axis)
    move(self, GTK_ORIENTATION_VERTICAL, x, y, 1, (offset_y - priv->dragged_y) / chart.area.height);
  priv->dragged_x = offset_x;
  priv->dragged_y = offset_y;
}

static void on_released(TwPlotView *self, int n_presses, double x, double y,
                        GtkEventController *gesture) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  priv->is_shift_click =
      (gtk_event_controller_get_current_event_state(gesture) & GDK_SHIFT_MASK) != 0;
  if (!priv->is_dragging)
    TW_PLOT_VIEW_GET_CLASS(self)->click(self, x, y, n_presses);
}

/* The arguments are the axis, and steps of zoom and of pan. */
static gboolean on_move_key(GtkWidget *widget, GVariant *arguments, gpointer unused) {
  int axis = 0, zoom = 0, pan = 0;
  g_variant_get(arguments, "(iii)", &axis, &zoom, &pan);
  move(TW_PLOT_VIEW(widget), axis, NAN, NAN, pow(KEY_ZOOM, zoom), PAN_STEP * pan);
  return TRUE;
}

/* As on_move_key(), for the y axis of the lowest chart. */
static gboolean on_lowest_key(GtkWidget *widget, GVariant *arguments, gpointer unused) {
  int zoom = 0, pan = 0;
  TwChart chart;
  g_variant_get(arguments, "(ii)", &zoom, &pan);
  if (TW_PLOT_VIEW_GET_CLASS(widget)->get_chart(TW_PLOT_VIEW(widget), INFINITY, &chart))
    move(TW_PLOT_VIEW(widget), GTK_ORIENTATION_VERTICAL, NAN, chart.area.y + chart.area.height / 2,
         pow(KEY_ZOOM, zoom), PAN_STEP * pan);
  return TRUE;
}

static gboolean on_cursor_key(GtkWidget *widget, GVariant *direction, gpointer unused) {
  TwChart chart;
  if (TW_PLOT_VIEW_GET_CLASS(widget)->get_chart(TW_PLOT_VIEW(widget), NAN, &chart))
    TW_PLOT_VIEW_GET_CLASS(widget)->step_cursor(TW_PLOT_VIEW(widget),
                                                g_variant_get_int32(direction));
  return TRUE;
}

static gboolean on_reset_key(GtkWidget *widget, GVariant *arguments, gpointer unused) {
  TW_PLOT_VIEW_GET_CLASS(widget)->reset(TW_PLOT_VIEW(widget));
  return TRUE;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, tw_plot_view_has_harmonic_ruler(TW_PLOT_VIEW(object)));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(TW_PLOT_VIEW(object));
  priv->has_harmonic_ruler = g_value_get_boolean(value);
  gtk_widget_queue_draw(GTK_WIDGET(object));
}

static void tw_plot_view_class_init(TwPlotViewClass *klass) {
  enum {
    X = GTK_ORIENTATION_HORIZONTAL,
    Y = GTK_ORIENTATION_VERTICAL
  };
  static const struct {
    guint key;
    int axis, zoom, pan;
  } moves[] = {
      {GDK_KEY_plus, X, 1, 0},       {GDK_KEY_equal, X, 1, 0},        {GDK_KEY_KP_Add, X, 1, 0},
      {GDK_KEY_minus, X, -1, 0},     {GDK_KEY_KP_Subtract, X, -1, 0}, {GDK_KEY_Page_Up, Y, 1, 0},
      {GDK_KEY_Page_Down, Y, -1, 0}, {GDK_KEY_Left, X, 0, -1},        {GDK_KEY_Right, X, 0, 1},
      {GDK_KEY_Up, Y, 0, 1},         {GDK_KEY_Down, Y, 0, -1},
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
    gtk_widget_class_add_binding(widget_class, moves[i].key, 0, on_move_key, "(iii)", moves[i].axis,
                                 moves[i].zoom, moves[i].pan);
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
    if (moves[i].axis == Y)
      gtk_widget_class_add_binding(widget_class, moves[i].key, GDK_SHIFT_MASK, on_lowest_key,
                                   "(ii)", moves[i].zoom, moves[i].pan);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Left, GDK_CONTROL_MASK, on_cursor_key, "i",
                               -1);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Right, GDK_CONTROL_MASK, on_cursor_key, "i",
                               1);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Home, 0, on_reset_key, NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_h, 0, "analyse.harmonic-ruler", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_l, 0, "analyse.loop", NULL);

  G_OBJECT_CLASS(klass)->get_property = get_property;
  G_OBJECT_CLASS(klass)->set_property = set_property;
  g_object_class_install_property(
      G_OBJECT_CLASS(klass), PROP_HARMONIC_RULER,
      g_param_spec_boolean("harmonic-ruler", NULL, NULL, FALSE, G_PARAM_READWRITE));
  readout_signal = g_signal_new("readout", TW_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  held_signal = g_signal_new("held", TW_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void tw_plot_view_init(TwPlotView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_set_focusable(widget, TRUE);
  gtk_widget_set_cursor_from_name(widget, "crosshair");

  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
  gtk_widget_add_controller(widget, scroll);

  /* Not "enter", which can come in the middle of a layout, where the readout must not change. */
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(widget, motion);

  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

void tw_plot_view_set_readout(TwPlotView *self, const char *text) {
  g_signal_emit(self, readout_signal, 0, text);
}

gboolean tw_plot_view_is_narrow(TwPlotView *self) {
  return gtk_widget_get_width(GTK_WIDGET(self)) <
         NARROW_WIDTH * tw_canvas_get_theme(TW_CANVAS(self)).font_size;
}

void tw_plot_view_repeat_hover(TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  if (priv->follows_pointer)
    TW_PLOT_VIEW_GET_CLASS(self)->hover(self, priv->pointer_x, priv->pointer_y);
}

void tw_plot_view_forget_pointer(TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  priv->follows_pointer = FALSE;
}

gboolean tw_plot_view_is_shift_click(TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  return priv->is_shift_click;
}

gboolean tw_plot_view_has_harmonic_ruler(TwPlotView *self) {
  TwPlotViewPrivate *priv = tw_plot_view_get_instance_private(self);
  return priv->has_harmonic_ruler;
}

static void set_frequencies(TwDocument *document, double low, double high) {
  TwSettings settings = *tw_document_get_settings(document);
  settings.view.min_frequency = low;
  settings.view.max_frequency = high;
  tw_document_set_view(document, &settings.view);
}

void tw_plot_view_move_frequency(TwDocument *document, TwAxis axis, double sample_rate, double zoom,
                                 double anchor, double shift) {
  double bin_width = sample_rate / tw_document_get_settings(document)->size;
  TwAxisLimits limits = {axis.is_log ? MIN(axis.min, bin_width) : 0, sample_rate / 2,
                         FEWEST_BINS * bin_width};
  tw_axis_move(&axis, zoom, anchor, shift, limits);
  set_frequencies(document, axis.min, axis.max < limits.max ? axis.max : 0);
}

void tw_plot_view_reset_frequency(TwDocument *document) {
  set_frequencies(document, 0, 0);
}
