#include "learn/tw-lesson.h"

#include <glib/gi18n.h>

extern const TwScene tw_circle_scene, tw_samples_scene;

const TwLesson tw_circles_lesson = {
    .title = N_("Circles and Sines"),
    TW_LESSON_SCENES(&tw_circle_scene, &tw_samples_scene),
};
