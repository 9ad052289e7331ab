#include "compute/gpu/tw-gpu-cache.h"

#include <glib/gstdio.h>
#include <utime.h>

/* An entry is the binary's SHA-256 in hexadecimal, then the binary. We check it because drivers do
 * not, and a damaged binary can crash them. */
enum {
  CHECKSUM_LENGTH = 64
};

static char *cache_folder(void) {
  return g_build_filename(g_get_user_cache_dir(), "twiddle", "kernels-1", NULL);
}

GBytes *tw_gpu_cache_load(const char *key) {
  g_autofree char *folder = cache_folder();
  g_autofree char *path = g_build_filename(folder, key, NULL);
  g_autofree char *entry = NULL;
  gsize length = 0;
  if (!g_file_get_contents(path, &entry, &length, NULL) || length <= CHECKSUM_LENGTH)
    return NULL;

  g_autoptr(GBytes) binary = g_bytes_new(entry + CHECKSUM_LENGTH, length - CHECKSUM_LENGTH);
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, binary);
  if (memcmp(checksum, entry, CHECKSUM_LENGTH) != 0)
    return NULL;
  g_utime(path, NULL);
  return g_steal_pointer(&binary);
}

static void make_room(const char *folder) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_autofree char *stalest = NULL;
  time_t stalest_time = 0;
  guint n_entries = 0;
  for (const char *name; dir && (name = g_dir_read_name(dir)); n_entries++) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (!stalest || status.st_mtime < stalest_time)) {
      g_free(stalest);
      stalest = g_steal_pointer(&path);
      stalest_time = status.st_mtime;
    }
  }
  if (n_entries >= TW_GPU_CACHE_MAX_ENTRIES && stalest)
    g_unlink(stalest);
}

void tw_gpu_cache_save(const char *key, GBytes *binary) {
  g_autofree char *folder = cache_folder();
  g_autofree char *path = g_build_filename(folder, key, NULL);
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, binary);
  g_autoptr(GString) entry = g_string_new(checksum);
  g_string_append_len(entry, g_bytes_get_data(binary, NULL), g_bytes_get_size(binary));

  g_mkdir_with_parents(folder, 0700);
  make_room(folder);
  g_file_set_contents_full(path, entry->str, entry->len, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                           NULL);
}
