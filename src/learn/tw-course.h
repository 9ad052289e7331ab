#pragma once

#include "learn/tw-lesson.h"

/* A course is a GArray of every lesson's parts, in order. */

/* A scene as the student left it. */
typedef struct {
  guint lesson;
  const TwScene *scene;
  gpointer state;
  int idea; /* the last one shown, from 1 */
} TwCoursePart;

GArray *tw_course_new(void);

/* Returns the course's length if no part has that name. */
guint tw_course_find(const GArray *course, const char *name);

/* Puts a part that is not on show at an idea, with the cues on the way there. */
void tw_course_part_skip_to(TwCoursePart *part, int idea);
