#include "learn/tw-lesson.h"

#include "base/tw-buffer.h"
#include "base/tw-error.h"
#include "learn/tw-lesson-sound.h"
#include "learn/tw-pen-text.h"

#include <glib/gi18n.h>

#define USUAL_WIDTH 800.0 /* of a figure whose text has the desktop's size */
#define USUAL_HEIGHT 500.0
#define SMALLEST_SCALE 0.8

void tw_scene_draw_summary(cairo_t *cr, const TwTheme *theme, TwRect bounds,
                           const TwSceneContext *context,
                           char *(*describe)(const TwSceneContext *)) {
  if (context->idea || context->hides_answers)
    return;
  TwPen pen = tw_pen(cr, theme);
  g_autofree char *summary = describe(context);
  tw_pen_summary(&pen, tw_rect_cut_summary(&bounds, theme), summary);
}

double tw_scene_get_text_scale(TwRect bounds) {
  return MAX(MIN(bounds.width / USUAL_WIDTH, bounds.height / USUAL_HEIGHT), SMALLEST_SCALE);
}

const TwScene *tw_scene_find(const char *name, const TwLesson **lesson, GError **error) {
  for (const TwLesson *const *each = tw_lessons; *each; each++)
    for (const TwScene *const *scene = (*each)->scenes; *scene; scene++)
      if (g_str_equal((*scene)->name, name)) {
        if (lesson)
          *lesson = *each;
        return *scene;
      }
  g_autofree char *shown = g_utf8_make_valid(name, -1);
  g_set_error(error, TW_ERROR, TW_ERROR_USAGE,
              _("No lesson has a part “%s”. “twiddle-cli lesson --list” lists them."), shown);
  return NULL;
}

GBytes *tw_scene_to_csv(const TwScene *scene, const TwSceneContext *context, GError **error) {
  TwBuffer buffer;
  FILE *out = tw_buffer_begin(&buffer);
  g_autoptr(TwTable) table = tw_table_new(TRUE);
  scene->tabulate(context, table);
  tw_table_print(table, out);
  return tw_buffer_end(&buffer, error);
}

void tw_scene_add_point(TwTable *table, const char *series, double x, double y) {
  tw_table_begin_row(table, NULL);
  tw_table_add_text(table, "series", series);
  tw_table_add_number(table, "x", "%.9g", x);
  tw_table_add_number(table, "y", "%.9g", y);
}

int tw_scene_count_ideas(const TwScene *scene) {
  return g_strv_length((char **)scene->ideas);
}

static double get_cued_value(const TwScene *scene, const char *name, int idea) {
  double value = G_STRUCT_MEMBER(const double, scene->initial_state,
                                 tw_controls_find(scene->controls, name)->offset);
  for (const TwCue *cue = scene->cues; cue->idea && cue->idea <= idea; cue++)
    if (g_str_equal(cue->setting.control, name))
      value = cue->setting.value;
  return value;
}

GArray *tw_scene_list_cues(const TwScene *scene, int from, int to) {
  GArray *settings = g_array_new(FALSE, FALSE, sizeof(TwSetting));
  for (const TwCue *cue = scene->cues; cue && cue->idea; cue++) {
    TwSetting setting = {cue->setting.control, get_cued_value(scene, cue->setting.control, to)};
    if (cue->idea > MIN(from, to) && cue->idea <= MAX(from, to))
      g_array_append_val(settings, setting);
  }
  return settings;
}

TwSource *tw_scene_hear_signal(const TwSceneContext *context, GError **error) {
  return tw_sound_new_from_signal(context->signal, error);
}

TwControl tw_control_adapt(const TwControl *control, const TwSceneContext *context) {
  TwControl adapted = *control;
  if (control->adapt)
    control->adapt(context, &adapted);
  if (adapted.kind == TW_CONTROL_SWITCH)
    adapted.max = 1;
  while (adapted.choices && adapted.choices[(size_t)adapted.max + 1].name)
    adapted.max++;
  return adapted;
}

const TwControl *tw_controls_find(const TwControl *const *controls, const char *name) {
  while (*controls && !g_str_equal((*controls)->name, name))
    controls++;
  return *controls;
}

const TwControl *tw_scene_find_timeline(const TwScene *scene, const TwSceneContext *context,
                                        TwControl *adapted) {
  const TwControl *const *control = scene->controls;
  while ((*adapted = tw_control_adapt(*control, context)).is_hidden)
    control++;
  return *control;
}

double tw_control_get(const TwControl *control, gconstpointer state) {
  return CLAMP(G_STRUCT_MEMBER(const double, state, control->offset), control->min, control->max);
}

void tw_control_set(const TwControl *control, gpointer state, double value) {
  G_STRUCT_MEMBER(double, state, control->offset) = control->stays_at_max && value >= control->max
                                                        ? INFINITY
                                                        : CLAMP(value, control->min, control->max);
}

double tw_control_get_in(const TwControl *control, const TwSceneContext *context) {
  TwControl adapted = tw_control_adapt(control, context);
  return tw_control_get(&adapted, context->state);
}

double tw_scene_get_rate(const TwSceneContext *context, double own_rate) {
  return context->signal && context->signal->sample_rate ? context->signal->sample_rate : own_rate;
}

void tw_control_for_preset(const TwSceneContext *context, TwControl *control) {
  control->is_hidden = !context->is_preset;
}

TwWave tw_cosine(double frequency, double amplitude) {
  return (TwWave){.frequency = frequency, .amplitude = amplitude, .phase = G_PI / 2};
}
