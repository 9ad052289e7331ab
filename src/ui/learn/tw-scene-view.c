#include "ui/learn/tw-scene-view.h"

#include "document/tw-job.h"
#include "ui/widgets/tw-messages.h"

#include <adwaita.h>

#define STEP_SECONDS 0.4
#define JUMP_SECONDS 1.0     /* between two steps, when playing with reduced motion */
#define MAX_TICK_SECONDS 0.1 /* so that nothing is skipped after a stall */

struct _TwSceneView {
  TwCanvas parent;
  const TwScene *scene;
  gpointer state;
  int idea;
  TwSignalSpec spec;
  gboolean is_preset;
  TwJobSlot *worker;
  TwSceneResult *result;

  guint tick;
  gint64 last_frame_time;
  gboolean is_playing;
  double target, speed; /* of the timeline, while it moves */
  double waited;        /* seconds since the last jump */
};

G_DEFINE_FINAL_TYPE(TwSceneView, tw_scene_view, TW_TYPE_CANVAS)

enum {
  PROP_PLAYING = 1
};

static GParamSpec *playing_property;
static guint changed_signal;

TwSceneContext tw_scene_view_get_context(TwSceneView *self) {
  TwSceneContext context =
      self->result ? tw_scene_result_get_context(self->result, self->state)
                   : (TwSceneContext){.state = self->state, .is_preset = self->is_preset};
  context.idea = self->idea;
  return context;
}

static void emit_changed(TwSceneView *self) {
  /* A screen reader could not keep up with every frame. */
  if (self->result && !self->tick) {
    TwSceneContext context = tw_scene_view_get_context(self);
    g_autofree char *description = self->scene->describe(&context);
    tw_canvas_set_description(TW_CANVAS(self), description);
  }
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit(self, changed_signal, 0);
}

static void sync_state(TwSceneView *self, const TwControl *changed) {
  TwSceneContext context = tw_scene_view_get_context(self);
  if (self->scene->sync_state)
    self->scene->sync_state(&context, changed);
}

static gpointer compute(TwJob *job, gpointer result, GError **error) {
  return tw_scene_result_compute(result, tw_job_get_cancellable(job), error)
             ? tw_scene_result_ref(result)
             : NULL;
}

static void on_computed(gpointer owner, gpointer result, gboolean is_final) {
  TwSceneView *self = owner;
  g_clear_pointer(&self->result, tw_scene_result_unref);
  self->result = result;
  sync_state(self, NULL);
  emit_changed(self);
}

static void stop_moving(TwSceneView *self) {
  if (self->tick)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
  self->tick = 0;
  if (self->is_playing) {
    self->is_playing = FALSE;
    g_object_notify_by_pspec(G_OBJECT(self), playing_property);
  }
}

static void on_failed(gpointer owner, const GError *error) {
  stop_moving(owner);
  emit_changed(owner);
  tw_show_error(owner, error);
}

static void refresh(TwSceneView *self) {
  if (self->scene && gtk_widget_get_mapped(GTK_WIDGET(self)))
    tw_job_slot_run(self->worker,
                    tw_scene_result_new(self->scene, self->state,
                                        self->is_preset ? NULL : &self->spec, self->result));
}

static const TwControl *find_timeline(TwSceneView *self, TwControl *adapted) {
  TwSceneContext context = tw_scene_view_get_context(self);
  return tw_scene_find_timeline(self->scene, &context, adapted);
}

static void change(TwSceneView *self, const TwControl *control, double value) {
  TwSceneContext context = tw_scene_view_get_context(self);
  TwControl adapted = tw_control_adapt(control, &context);
  tw_control_set(&adapted, self->state, value);
  sync_state(self, control);
  if (!control->only_redraws)
    refresh(self);
  emit_changed(self);
}

/* The value after that many steps. From between two steps, the first goes to the nearer one in its
 * direction. */
static double step_from(const TwControl *timeline, double value, double steps) {
  double place = (value - timeline->min) / timeline->step;
  place = steps > 0 ? floor(place + 1e-6) : ceil(place - 1e-6);
  return CLAMP(timeline->min + (place + steps) * timeline->step, timeline->min, timeline->max);
}

static double advance(TwSceneView *self, const TwControl *timeline, double value, double seconds) {
  if (adw_get_enable_animations(GTK_WIDGET(self)))
    return value + CLAMP(self->target - value, -self->speed * seconds, self->speed * seconds);
  self->waited += seconds;
  if (self->waited < JUMP_SECONDS)
    return value;
  self->waited = 0;
  return step_from(timeline, value, MAX(1, round(self->speed * JUMP_SECONDS / timeline->step)));
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  TwSceneView *self = TW_SCENE_VIEW(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  double seconds = MIN((now - (self->last_frame_time ?: now)) / 1e6, MAX_TICK_SECONDS);
  self->last_frame_time = now;

  TwControl timeline;
  const TwControl *control = find_timeline(self, &timeline);
  self->target = self->is_playing ? timeline.max : CLAMP(self->target, timeline.min, timeline.max);
  if (self->is_playing)
    self->speed = timeline.speed;
  double before = tw_control_get(&timeline, self->state);
  double value = advance(self, &timeline, before, seconds);
  if (fabs(value - self->target) < 1e-9) {
    value = self->is_playing && timeline.loops ? timeline.min : self->target;
    if (value == self->target)
      stop_moving(self);
  }
  if (value != before || !self->tick)
    change(self, control, value);
  return G_SOURCE_CONTINUE;
}

static void start_ticking(TwSceneView *self) {
  self->last_frame_time = 0;
  self->waited = 0;
  self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void set_playing(TwSceneView *self, gboolean is_playing) {
  stop_moving(self);
  if (is_playing && self->result && gtk_widget_get_mapped(GTK_WIDGET(self))) {
    TwControl timeline;
    const TwControl *control = find_timeline(self, &timeline);
    if (tw_control_get(&timeline, self->state) >= timeline.max)
      change(self, control, timeline.min);
    self->is_playing = TRUE;
    start_ticking(self);
    g_object_notify_by_pspec(G_OBJECT(self), playing_property);
  }
  emit_changed(self);
}

void tw_scene_view_step(TwSceneView *self, int steps) {
  if (!self->result)
    return;
  TwControl timeline;
  const TwControl *control = find_timeline(self, &timeline);
  double value = tw_control_get(&timeline, self->state);
  self->target =
      step_from(&timeline, self->tick && !self->is_playing ? self->target : value, steps);
  stop_moving(self);
  if (abs(steps) == 1 && timeline.animates_steps && adw_get_enable_animations(GTK_WIDGET(self)) &&
      gtk_widget_get_mapped(GTK_WIDGET(self))) {
    self->speed = fabs(self->target - value) / STEP_SECONDS;
    start_ticking(self);
    emit_changed(self);
  } else {
    change(self, control, self->target);
  }
}

void tw_scene_view_set_control(TwSceneView *self, const TwControl *control, double value) {
  TwControl timeline;
  if (control == find_timeline(self, &timeline))
    stop_moving(self);
  change(self, control, value);
}

static void handle_pointer(TwSceneView *self, TwPointer pointer) {
  if (!self->result || !self->scene->handle_pointer)
    return;
  TwSceneContext context = tw_scene_view_get_context(self);
  TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
  TwControl timeline;
  find_timeline(self, &timeline);
  double before = tw_control_get(&timeline, self->state);
  if (!self->scene->handle_pointer(&context, &theme, tw_canvas_get_bounds(TW_CANVAS(self)),
                                   &pointer))
    return;
  if (tw_control_get(&timeline, self->state) != before)
    stop_moving(self);
  refresh(self);
  emit_changed(self);
}

static void on_pressed(TwSceneView *self, double x, double y) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  handle_pointer(self, (TwPointer){.start_x = x, .start_y = y, .x = x, .y = y, .has_moved = FALSE});
}

static void on_dragged(TwSceneView *self, double right, double down, GtkGestureDrag *drag) {
  double x = 0, y = 0;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  handle_pointer(
      self,
      (TwPointer){.start_x = x, .start_y = y, .x = x + right, .y = y + down, .has_moved = TRUE});
}

/* Tries a press on a copy of the state, to show where one would do something. */
static void on_hovered(TwSceneView *self, double x, double y) {
  gboolean responds = FALSE;
  if (self->result && self->scene->handle_pointer) {
    g_autofree gpointer state = g_memdup2(self->state, self->scene->state_size);
    TwSceneContext context = tw_scene_view_get_context(self);
    context.state = state;
    TwTheme theme = tw_canvas_get_theme(TW_CANVAS(self));
    responds = self->scene->handle_pointer(
        &context, &theme, tw_canvas_get_bounds(TW_CANVAS(self)),
        &(TwPointer){.start_x = x, .start_y = y, .x = x, .y = y, .has_moved = FALSE});
  }
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), responds ? "pointer" : NULL);
}

static void draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer data) {
  TwSceneView *self = data;
  TwSceneContext context = tw_scene_view_get_context(self);
  if (self->result)
    self->scene->draw(cr, theme, bounds, &context);
}

static void scale_text(TwSceneView *self) {
  TwRect bounds = tw_canvas_get_bounds(TW_CANVAS(self));
  tw_canvas_set_text_scale(TW_CANVAS(self), tw_scene_get_text_scale(bounds));
}

static void on_unmapped(TwSceneView *self) {
  stop_moving(self);
  tw_job_slot_cancel(self->worker);
  g_signal_emit(self, changed_signal, 0);
}

static void dispose(GObject *object) {
  TwSceneView *self = TW_SCENE_VIEW(object);
  g_clear_pointer(&self->worker, tw_job_slot_free);
  g_clear_pointer(&self->result, tw_scene_result_unref);
  g_clear_pointer(&self->spec.source, tw_source_unref);
  G_OBJECT_CLASS(tw_scene_view_parent_class)->dispose(object);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *property) {
  g_value_set_boolean(value, TW_SCENE_VIEW(object)->is_playing);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *property) {
  set_playing(TW_SCENE_VIEW(object), g_value_get_boolean(value));
}

static void tw_scene_view_class_init(TwSceneViewClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->dispose = dispose;
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  playing_property =
      g_param_spec_boolean("playing", NULL, NULL, FALSE,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, PROP_PLAYING, playing_property);
  changed_signal = g_signal_new("changed", TW_TYPE_SCENE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void tw_scene_view_init(TwSceneView *self) {
  static const TwJobClass worker = {
      .run = compute,
      .free_request = (GDestroyNotify)tw_scene_result_unref,
      .free_result = (GDestroyNotify)tw_scene_result_unref,
      .deliver = on_computed,
      .fail = on_failed,
      .grace_ms = 1000,
  };
  self->worker = tw_job_slot_new(&worker, self);
  self->is_preset = TRUE;
  tw_canvas_set_draw_func(TW_CANVAS(self), draw, self);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "resize", G_CALLBACK(scale_text), NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
  g_signal_connect(self, "unmap", G_CALLBACK(on_unmapped), NULL);

  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_pressed), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_hovered), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
}

void tw_scene_view_show(TwSceneView *self, const TwScene *scene, gpointer state) {
  stop_moving(self);
  tw_job_slot_cancel(self->worker);
  g_clear_pointer(&self->result, tw_scene_result_unref);
  self->scene = scene;
  self->state = state;
  refresh(self);
  emit_changed(self);
}

void tw_scene_view_set_idea(TwSceneView *self, int idea) {
  self->idea = idea;
  emit_changed(self);
}

void tw_scene_view_set_signal_spec(TwSceneView *self, const TwSignalSpec *spec) {
  /* With another kind of signal, the timeline may be another control. */
  if (self->is_preset != !spec)
    stop_moving(self);
  g_clear_pointer(&self->spec.source, tw_source_unref);
  self->is_preset = !spec;
  if (spec)
    self->spec = *spec;
  if (self->spec.source)
    tw_source_ref(self->spec.source);
  refresh(self);
  emit_changed(self);
}

TwSceneResult *tw_scene_view_get_result(TwSceneView *self) {
  return self->result;
}

gboolean tw_scene_view_is_busy(TwSceneView *self) {
  return tw_job_slot_is_busy(self->worker) || (self->tick && !self->is_playing);
}
