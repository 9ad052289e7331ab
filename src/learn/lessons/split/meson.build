learn_sources += files('tw-split-lesson.c')
