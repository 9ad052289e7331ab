/* The options as a command line's flags. */
#include "document/tw-option.h"
#include "document/tw-options.h"

typedef struct {
  TwSettings *settings;
  GPtrArray *given;
} Group;

static gboolean on_option(const char *flag, const char *text, gpointer data, GError **error) {
  const Group *group = data;
  const TwOption *option = tw_option_find(flag + strspn(flag, "-"));
  if (group->given)
    g_ptr_array_add(group->given, (gpointer)option->name);
  return tw_options_set(group->settings, option->name, text, error);
}

GOptionGroup *tw_options_new_group(TwSettings *settings, TwResults results,
                                   const char *const *unlisted, GPtrArray *given) {
  GOptionGroup *group = g_option_group_new(
      "analysis", "", "", g_memdup2(&(Group){settings, given}, sizeof(Group)), g_free);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  g_autofree const char **names = tw_options_list(TW_RESULT_ALL);
  for (const char **name = names; *name; name++) {
    const TwOption *option = tw_option_find(*name);
    gboolean is_listed =
        option->affects & results && !(unlisted && g_strv_contains(unlisted, *name));
    g_option_group_add_entries(
        group,
        (GOptionEntry[]){{option->name, option->short_name,
                          G_OPTION_FLAG_FILENAME | (is_listed ? 0 : G_OPTION_FLAG_HIDDEN),
                          G_OPTION_ARG_CALLBACK, on_option, option->help, option->placeholder},
                         {0}});
  }
  return group;
}

void tw_options_settle_window(TwSettings *settings, GPtrArray *given) {
  if (settings->is_whole && g_ptr_array_find_with_equal_func(given, "size", g_str_equal, NULL) &&
      !g_ptr_array_find_with_equal_func(given, "window", g_str_equal, NULL) &&
      !g_ptr_array_find_with_equal_func(given, "beta", g_str_equal, NULL))
    settings->window.kind = TW_WINDOW_RECTANGULAR;
}
