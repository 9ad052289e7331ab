learn_sources += files('tw-correlation-lesson.c')
