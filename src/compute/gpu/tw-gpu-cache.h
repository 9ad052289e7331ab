#pragma once

#include <glib.h>

/* Compiled kernels on disk, in twiddle/kernels-1 under the user's cache folder. `key` is a file
 * name. The cache only saves time, so neither call can fail: a damaged entry is a missing one. */

enum {
  TW_GPU_CACHE_MAX_ENTRIES = 500
};

GBytes *tw_gpu_cache_load(const char *key);
void tw_gpu_cache_save(const char *key, GBytes *binary);
