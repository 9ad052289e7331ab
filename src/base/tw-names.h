#pragma once

#include <glib.h>

/* One row an enum value, in the enum's order, ended by an empty row. */
typedef struct {
  const char *name;  /* in options and files; never translated */
  const char *label; /* for people; marked with N_() and translated where shown */
} TwName;

/* Finds `text` among the names, ignoring case and outer spaces. Returns -1 with TW_ERROR_USAGE,
 * listing the choices, if it is none of them. `what` names the setting in that message. */
int tw_names_parse(const TwName *names, const char *text, const char *what, GError **error);
