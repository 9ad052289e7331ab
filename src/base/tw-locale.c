#include "base/tw-locale.h"

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

void tw_locale_init(void) {
  setlocale(LC_ALL, "");
  /* The variable lets a program that is not installed find the translations beside it. */
  bindtextdomain(GETTEXT_PACKAGE, g_getenv("TWIDDLE_LOCALE_DIR") ?: TW_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
