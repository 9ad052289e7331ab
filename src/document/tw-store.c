#include "document/tw-store.h"

#include "base/tw-error.h"
#include "config.h"
#include "document/tw-options.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
  MAX_RECENT_FILES = 8,
  SETTINGS_VERSION = 2,
};

static GSettingsSchema *find_schema(void) {
  /* A program that is not installed has its schema in the build folder, two levels up. */
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_canonicalize_filename("../../../data", program ?: "/");
  GSettingsSchemaSource *system = g_settings_schema_source_get_default();
  /* GLib does not search a prefix such as /opt/twiddle. */
  g_autoptr(GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory(folder, system, FALSE, NULL)
          ?: g_settings_schema_source_new_from_directory(TW_SCHEMA_DIR, system, FALSE, NULL);
  GSettingsSchemaSource *source = own ?: system;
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

static const char *const calibration_options[] = {"calibration", "unit", "microphone", NULL};

/* A path need not be UTF-8, so the microphone's is stored as bytes. */
static char *read_option(const char *name) {
  g_autoptr(GVariant) value = g_settings_get_value(tw_store_get(), name);
  return g_str_equal(name, "microphone") ? g_variant_dup_bytestring(value, NULL)
                                         : g_variant_dup_string(value, NULL);
}

static void write_option(const TwSettings *settings, const char *name) {
  g_autofree char *text = tw_options_get(settings, name);
  g_settings_set_value(tw_store_get(), name,
                       g_str_equal(name, "microphone") ? g_variant_new_bytestring(text)
                                                       : g_variant_new_string(text));
}

TwSettings tw_store_load_settings(void) {
  TwSettings settings = tw_default_settings;
  g_autofree const char **names = list_stored_options();
  for (const char **name = names; *name; name++) {
    g_autofree char *text = read_option(*name);
    tw_options_set(&settings, *name, text, NULL);
  }
  gboolean is_valid = tw_settings_check(&settings, NULL, NULL);
  if (!is_valid) {
    TwScaling scaling = settings.scaling;
    settings = tw_default_settings;
    tw_scaling_copy_calibration(&settings.scaling, &scaling);
  }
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
    /* One whole frame, with its window, suits the audio that is open and few others. */
    gboolean is_passing =
        settings->is_whole &&
        g_strv_contains((const char *[]){"size", "window", "algorithm", NULL}, *name);
    if (!is_passing && !g_strv_contains(calibration_options, *name))
      write_option(settings, *name);
  }
  g_settings_set_int(tw_store_get(), "settings-version", SETTINGS_VERSION);
}

void tw_store_save_calibration(const TwSettings *before, const TwSettings *now) {
  for (const char *const *name = calibration_options; *name; name++) {
    g_autofree char *old_text = tw_options_get(before, *name);
    g_autofree char *text = tw_options_get(now, *name);
    if (!g_str_equal(old_text, text))
      write_option(now, *name);
  }
}

gboolean tw_store_check_microphone(const TwSettings *settings, GError **error) {
  g_autofree char *path = read_option("microphone");
  g_autoptr(GError) cause = NULL;
  TwSettings trial = *settings;
  return settings->scaling.microphone || tw_options_set(&trial, "microphone", path, &cause) ||
         tw_fail(error, TW_ERROR_FILE,
                 _("%s Levels are not corrected for the microphone. Choose its file again, or "
                   "remove the calibration, under Calibrate."),
                 cause->message);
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
