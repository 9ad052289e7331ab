#include "learn/tw-lesson.h"

#include <glib/gi18n.h>

extern const TwScene tw_coalescing_scene, tw_traffic_scene;

const TwLesson tw_kernel_lesson = {
    .title = N_("What Makes a Kernel Fast"),
    TW_LESSON_SCENES(&tw_coalescing_scene, &tw_traffic_scene),
};
