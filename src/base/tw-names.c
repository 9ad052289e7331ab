#include "base/tw-names.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>

int tw_names_parse(const TwName *names, const char *text, const char *what, GError **error) {
  g_autofree char *wanted = g_strstrip(g_utf8_make_valid(text, -1));
  g_autoptr(GString) choices = g_string_new(NULL);
  for (int i = 0; names[i].name; i++) {
    if (g_ascii_strcasecmp(wanted, names[i].name) == 0)
      return i;
    g_string_append_printf(choices, i ? ", %s" : "%s", names[i].name);
  }
  /* Translators: a setting's name, what was typed, and the values it takes. */
  g_set_error(error, TW_ERROR, TW_ERROR_USAGE, _("%s: “%s” is not known. Choose one of: %s."), what,
              wanted, choices->str);
  return -1;
}
