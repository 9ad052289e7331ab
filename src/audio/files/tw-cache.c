#include "audio/files/tw-cache.h"

typedef struct {
  gint64 number;
  GBytes *block;
  GList link;
} Entry;

struct TwCache {
  GMutex lock;
  GHashTable *entries;
  GQueue by_use; /* most recent first */
  size_t size, capacity;
};

static void free_entry(gpointer data) {
  Entry *entry = data;
  g_bytes_unref(entry->block);
  g_free(entry);
}

TwCache *tw_cache_new(size_t capacity_bytes) {
  TwCache *cache = g_new0(TwCache, 1);
  g_mutex_init(&cache->lock);
  cache->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_entry);
  cache->capacity = capacity_bytes;
  return cache;
}

void tw_cache_free(TwCache *cache) {
  g_hash_table_unref(cache->entries);
  g_mutex_clear(&cache->lock);
  g_free(cache);
}

GBytes *tw_cache_find(TwCache *cache, gint64 number) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  Entry *entry = g_hash_table_lookup(cache->entries, &number);
  if (!entry)
    return NULL;
  g_queue_unlink(&cache->by_use, &entry->link);
  g_queue_push_head_link(&cache->by_use, &entry->link);
  return g_bytes_ref(entry->block);
}

void tw_cache_add(TwCache *cache, gint64 number, GBytes *block) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
  if (g_hash_table_contains(cache->entries, &number))
    return;
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){.number = number, .block = g_bytes_ref(block), .link = {.data = entry}};
  g_hash_table_insert(cache->entries, &entry->number, entry);
  g_queue_push_head_link(&cache->by_use, &entry->link);
  cache->size += g_bytes_get_size(block);
  while (cache->size > cache->capacity) {
    Entry *oldest = g_queue_pop_tail_link(&cache->by_use)->data;
    cache->size -= g_bytes_get_size(oldest->block);
    g_hash_table_remove(cache->entries, &oldest->number);
  }
}
