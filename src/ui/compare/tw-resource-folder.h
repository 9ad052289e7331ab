#pragma once

#include <gio/gio.h>

static inline int tw_resource_folder_compare(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The names in a folder that is compiled into the program, sorted. */
static inline GStrv tw_resource_folder_list(const char *folder) {
  GStrv names = g_resources_enumerate_children(folder, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  qsort(names, g_strv_length(names), sizeof *names, tw_resource_folder_compare);
  return names;
}
