#pragma once

#include <adwaita.h>

#define TW_TYPE_APPLICATION (tw_application_get_type())
G_DECLARE_FINAL_TYPE(TwApplication, tw_application, TW, APPLICATION, AdwApplication)

/* The actions and shortcuts that belong to no page. */
TwApplication *tw_application_new(void);
