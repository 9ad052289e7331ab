ui_sources += files('tw-compare-page.c', 'tw-timing-bars.c')
