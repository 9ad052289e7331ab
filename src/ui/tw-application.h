#pragma once

#include "analysis/tw-settings.h"

#include <adwaita.h>

#define TW_TYPE_APPLICATION (tw_application_get_type())
G_DECLARE_FINAL_TYPE(TwApplication, tw_application, TW, APPLICATION, AdwApplication)

/* Its window starts with these settings, and on that file and page unless they are NULL. */
TwApplication *tw_application_new(const TwSettings *settings, const char *path, const char *page);
