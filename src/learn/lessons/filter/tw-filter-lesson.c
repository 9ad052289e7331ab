#include "learn/tw-lesson.h"

#include <glib/gi18n.h>

extern const TwScene tw_convolution_scene, tw_lowpass_scene;

const TwLesson tw_filter_lesson = {
    .title = N_("Convolution and Filters"),
    TW_LESSON_SCENES(&tw_convolution_scene, &tw_lowpass_scene),
};
