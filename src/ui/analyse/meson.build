ui_sources += files('tw-analyse-page.c')
