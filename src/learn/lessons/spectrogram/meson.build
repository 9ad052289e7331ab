learn_sources += files('tw-spectrogram-lesson.c')
