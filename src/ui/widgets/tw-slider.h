#pragma once

#include <gtk/gtk.h>

/* A scale that leaves the wheel to the panel round it, so that scrolling past changes no value. */
#define TW_TYPE_SLIDER (tw_slider_get_type())
GType tw_slider_get_type(void);
