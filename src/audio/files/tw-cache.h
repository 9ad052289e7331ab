#pragma once

#include <glib.h>

/* Blocks of decoded audio by number, shared between threads. The least recently used go first. */
typedef struct TwCache TwCache;

TwCache *tw_cache_new(size_t capacity_bytes);
void tw_cache_free(TwCache *cache);

/* A new reference, or NULL. */
GBytes *tw_cache_find(TwCache *cache, gint64 number);
void tw_cache_add(TwCache *cache, gint64 number, GBytes *block);
