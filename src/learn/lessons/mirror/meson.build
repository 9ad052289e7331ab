learn_sources += files('tw-mirror-lesson.c')
