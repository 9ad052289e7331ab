#include "document/tw-command-line.h"

#include "document/tw-open-options.h"

/* A name that is not UTF-8 cannot go on a clipboard as it is, so printf rebuilds its bytes. */
char *tw_command_line_quote_path(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  if (g_utf8_validate(absolute, -1, NULL))
    return g_shell_quote(absolute);
  GString *word = g_string_new("\"$(printf '");
  for (const char *c = absolute; *c; c++)
    g_string_append_printf(word, g_ascii_isalnum(*c) || strchr("/._-", *c) ? "%c" : "\\%03o",
                           (guchar)*c);
  return g_string_free(g_string_append(word, "')\""), FALSE);
}

char *tw_command_line_format(const char *command, const TwOrigin *origin,
                             const TwSettings *settings, TwResults results) {
  g_autofree char *file = tw_command_line_quote_path(origin->path);
  g_autofree char *open_options = tw_open_options_format(&origin->open_options);
  GString *line = g_string_new(NULL);
  g_string_printf(line, "twiddle-cli %s %s%s", command, file, open_options);
  g_autofree const char **names = tw_options_list(results);
  for (const char **name = names; *name; name++) {
    g_autofree char *value = tw_options_get(settings, *name);
    g_autofree char *usual = tw_options_get(&tw_default_settings, *name);
    /* With a whole frame, a window that is not named would be rectangular. */
    if (g_str_equal(value, usual) && !(settings->is_whole && g_str_equal(*name, "window")))
      continue;
    g_autofree char *word = g_str_equal(*name, "microphone") ? tw_command_line_quote_path(value)
                            : g_str_equal(*name, "unit")     ? g_shell_quote(value)
                                                             : g_strdup(value);
    g_string_append_printf(line, " --%s=%s", *name, word);
  }
  return g_string_free(line, FALSE);
}
