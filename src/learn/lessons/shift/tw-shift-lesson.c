#include "learn/tw-lesson.h"

#include <glib/gi18n.h>

extern const TwScene tw_shift_scene, tw_parseval_scene;

const TwLesson tw_shift_lesson = {
    .title = N_("Shift and Energy"),
    TW_LESSON_SCENES(&tw_shift_scene, &tw_parseval_scene),
};
