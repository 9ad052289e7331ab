#pragma once

#include <glib.h>

static inline int count_entries(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  int count = 0;
  while (g_dir_read_name(folder))
    count++;
  return count;
}
