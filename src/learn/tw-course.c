#include "learn/tw-course.h"

static void clear_part(gpointer part) {
  g_free(((TwCoursePart *)part)->state);
}

GArray *tw_course_new(void) {
  GArray *course = g_array_new(FALSE, FALSE, sizeof(TwCoursePart));
  g_array_set_clear_func(course, clear_part);
  for (guint lesson = 0; tw_lessons[lesson]; lesson++)
    for (const TwScene *const *scene = tw_lessons[lesson]->scenes; *scene; scene++) {
      TwCoursePart part = {.lesson = lesson,
                           .scene = *scene,
                           .state = g_memdup2((*scene)->initial_state, (*scene)->state_size),
                           .idea = 1};
      g_array_append_val(course, part);
    }
  return course;
}

guint tw_course_find(const GArray *course, const char *name) {
  guint index = 0;
  while (index < course->len &&
         !g_str_equal(g_array_index(course, TwCoursePart, index).scene->name, name))
    index++;
  return index;
}

/* There is no model to give the controls' ranges, but a cue lies within them. */
void tw_course_part_skip_to(TwCoursePart *part, int idea) {
  g_autoptr(GArray) settings = tw_scene_list_cues(part->scene, part->idea, idea);
  for (guint i = 0; i < settings->len; i++) {
    const TwSetting *setting = &g_array_index(settings, TwSetting, i);
    const TwControl *control = tw_controls_find(part->scene->controls, setting->control);
    G_STRUCT_MEMBER(double, part->state, control->offset) = setting->value;
  }
  part->idea = idea;
}
