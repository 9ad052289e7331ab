#include "ui/learn/tw-progress.h"

#include "document/tw-store.h"

#define KEY "learn-progress"
#define VERSION 1

/* NULL if they are stored in another version. */
static GStrv load_solved(void) {
  guint32 version = 0;
  g_auto(GStrv) solved = NULL;
  g_settings_get(tw_store_get(), KEY, "(u^as)", &version, &solved);
  return version == VERSION ? g_steal_pointer(&solved) : NULL;
}

gboolean tw_progress_is_solved(const char *scene) {
  g_auto(GStrv) solved = load_solved();
  return solved && g_strv_contains((const char **)solved, scene);
}

void tw_progress_add(const char *scene) {
  g_auto(GStrv) solved = load_solved();
  if (!solved || g_strv_contains((const char **)solved, scene))
    return;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)solved);
  g_strv_builder_add(builder, scene);
  g_auto(GStrv) more = g_strv_builder_end(builder);
  g_settings_set(tw_store_get(), KEY, "(u^as)", VERSION, more);
}

void tw_progress_reset(void) {
  g_settings_reset(tw_store_get(), KEY);
}

void tw_progress_watch(GCallback on_changed, gpointer object) {
  g_signal_connect_object(tw_store_get(), "changed::" KEY, on_changed, object, G_CONNECT_SWAPPED);
}
