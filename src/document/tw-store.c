#include "document/tw-store.h"

#include "config.h"
#include "document/tw-options.h"

#include <math.h>

enum {
  MAX_RECENT_FILES = 8,
  SETTINGS_VERSION = 2,
};

static GSettingsSchema *find_schema(void) {
  /* A program that is not installed has its schema in the build folder, two levels up. */
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_canonicalize_filename("../../../data", program ?: "/");
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default();
  g_autoptr(GSettingsSchemaSource) built =
      g_settings_schema_source_new_from_directory(folder, installed, FALSE, NULL);
  GSettingsSchemaSource *source = built ?: installed;
  return source ? g_settings_schema_source_lookup(source, TW_APP_ID, TRUE) : NULL;
}

GSettings *tw_store_get(void) {
  static GSettings *store;
  if (!store) {
    g_autoptr(GSettingsSchema) schema = find_schema();
    store = schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
  }
  return store;
}

/* Free the array only. */
static const char **list_stored_options(void) {
  g_autoptr(GSettingsSchema) schema = NULL;
  g_object_get(tw_store_get(), "settings-schema", &schema, NULL);
  const char **names = tw_options_list(TW_RESULT_ALL), **kept = names;
  for (const char **name = names; *name; name++)
    if (g_settings_schema_has_key(schema, *name))
      *kept++ = *name;
  *kept = NULL;
  return names;
}

TwSettings tw_store_load_settings(void) {
  TwSettings settings = tw_default_settings;
  g_autofree const char **names = list_stored_options();
  for (const char **name = names; *name; name++) {
    g_autofree char *text = g_settings_get_string(tw_store_get(), *name);
    tw_options_set(&settings, *name, text, NULL);
  }
  gboolean is_valid = tw_settings_check(&settings, NULL, NULL);
  if (!is_valid)
    settings = tw_default_settings;
  /* Version 1 could not fit the levels, and stored its usual range even if nobody had set it. */
  if ((!is_valid || g_settings_get_int(tw_store_get(), "settings-version") < 2) &&
      settings.view.min_level == tw_default_settings.view.min_level &&
      settings.view.max_level == tw_default_settings.view.max_level)
    settings.view.min_level = settings.view.max_level = NAN;
  return settings;
}

void tw_store_save_settings(const TwSettings *settings) {
  g_autofree const char **names = list_stored_options();
  for (const char **name = names; *name; name++) {
    g_autofree char *text = tw_options_get(settings, *name);
    g_settings_set_string(tw_store_get(), *name, text);
  }
  g_settings_set_int(tw_store_get(), "settings-version", SETTINGS_VERSION);
}

GStrv tw_store_dup_recent_files(void) {
  g_autoptr(GVariant) paths = g_settings_get_value(tw_store_get(), "recent-files");
  return g_variant_dup_bytestring_array(paths, NULL);
}

void tw_store_add_recent_file(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_auto(GStrv) earlier = tw_store_dup_recent_files();
  const char *paths[MAX_RECENT_FILES] = {absolute};
  int count = 1;
  for (char **other = earlier; *other && count < MAX_RECENT_FILES; other++)
    if (!g_str_equal(*other, absolute))
      paths[count++] = *other;
  g_settings_set_value(tw_store_get(), "recent-files",
                       g_variant_new_bytestring_array(paths, count));
}
