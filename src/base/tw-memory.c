#include "base/tw-memory.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
  CACHE_LINE = 64
};

gpointer tw_alloc(size_t count, size_t item_size, GError **error) {
  gsize bytes = 0;
  gpointer memory = NULL;
  if (!g_size_checked_mul(&bytes, count, item_size))
    bytes = G_MAXSIZE;
  else if (posix_memalign(&memory, CACHE_LINE, MAX(bytes, 1)) == 0)
    return memory;

  g_autofree char *amount = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error(error, TW_ERROR, TW_ERROR_MEMORY,
              _("There is not enough memory for another %s. Choose a smaller N or fewer channels."),
              amount);
  return NULL;
}

gpointer tw_alloc0(size_t count, size_t item_size, GError **error) {
  gpointer memory = tw_alloc(count, item_size, error);
  return memory ? memset(memory, 0, count * item_size) : NULL;
}

char *tw_memory_format_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
             ? g_format_size_full(limit.rlim_cur, G_FORMAT_SIZE_IEC_UNITS)
             : NULL;
}
