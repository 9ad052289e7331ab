ui_sources += files('tw-learn-page.c')
