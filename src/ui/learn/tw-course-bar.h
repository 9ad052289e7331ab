#pragma once

#include "learn/tw-lesson.h"

#include <adwaita.h>

/* The bar over the Learn page: the lessons, their parts, the student's progress and the deck's
 * menu. A choice activates "learn.scene". */
#define TW_TYPE_COURSE_BAR (tw_course_bar_get_type())
G_DECLARE_FINAL_TYPE(TwCourseBar, tw_course_bar, TW, COURSE_BAR, GtkBox)

void tw_course_bar_show_lesson(TwCourseBar *self, guint lesson);
void tw_course_bar_set_busy(TwCourseBar *self, gboolean is_busy);

/* The label that tells which slide is on show. */
GtkLabel *tw_course_bar_get_slide_place(TwCourseBar *self);

/* Whether the focus is on a part's button, which vanishes with its lesson. */
gboolean tw_course_bar_has_part_focus(TwCourseBar *self);

/* Asks first. */
void tw_course_bar_reset_progress(TwCourseBar *self);
