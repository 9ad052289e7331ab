#pragma once

#include <gio/gio.h>

#define TW_FILE_PROBES 16
#define TW_FILE_PROBE_SIZE 256

/* The bytes of an input, held by descriptor so that deleting or replacing the file changes nothing.
 * Any thread may read. */
typedef struct {
  int fd;
  char *name; /* for display */
  gint64 size;
  struct timespec modified;
  gboolean is_copy; /* of a pipe, in a temporary file */
  /* Bytes from all over the file, which tell a file that grew from one that was rewritten. */
  guint8 fingerprint[TW_FILE_PROBES][TW_FILE_PROBE_SIZE];
} TwFile;

/* "-" is standard input. */
TwFile *tw_file_open(const char *path, GCancellable *cancellable, GError **error);
void tw_file_free(TwFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFile, tw_file_free)

/* An empty file without a name in TMPDIR, for a copy of the file that is shown as `name`. */
TwFile *tw_file_new_temporary(const char *name, GError **error);
gboolean tw_file_append(TwFile *file, const void *bytes, size_t count, GError **error);

/* Reads exactly `count` bytes. */
gboolean tw_file_read(const TwFile *file, gint64 offset, size_t count, guint8 *bytes,
                      GError **error);

/* Fails if the file was shortened or rewritten. It may grow, as a recording in progress does. */
gboolean tw_file_check(const TwFile *file, GError **error);

gboolean tw_file_was_removed(const TwFile *file);
