#pragma once

#include <glib.h>

/* For any buffer whose size follows from what a user asked for: where g_new() would abort, these
 * return NULL with TW_ERROR_MEMORY. The memory is 64-byte aligned; free it with g_free(). */
gpointer tw_alloc(size_t count, size_t item_size, GError **error) G_GNUC_MALLOC;
gpointer tw_alloc0(size_t count, size_t item_size, GError **error) G_GNUC_MALLOC;

#define tw_new(type, count, error) ((type *)tw_alloc(count, sizeof(type), error))
#define tw_new0(type, count, error) ((type *)tw_alloc0(count, sizeof(type), error))

/* For people: the limit that "ulimit -v" has set, or NULL if there is none. */
char *tw_memory_format_limit(void);
