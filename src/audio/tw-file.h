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
  guint8 fingerprint[TW_FILE_PROBES][TW_FILE_PROBE_SIZE];
} TwFile;

/* "-" is standard input. */
TwFile *tw_file_open(const char *path, GCancellable *cancellable, GError **error);
void tw_file_free(TwFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFile, tw_file_free)

/* Fails if the file was shortened or rewritten. It may grow, as a recording in progress does. */
gboolean tw_file_check(const TwFile *file, GError **error);

gboolean tw_file_was_removed(const TwFile *file);

#define TW_SCAN_SIZE 65536

/* One thread's buffered window on a file. Bytes past the end read as zero, and so does everything
 * after a failure, which `error` keeps: parsers need no check of their own. */
typedef struct {
  const TwFile *file;
  GCancellable *cancellable;
  GError *error;
  gint64 start, end; /* of what `bytes` holds */
  guint8 bytes[TW_SCAN_SIZE];
} TwScan;

void tw_scan_read(TwScan *scan, gint64 offset, size_t count, void *bytes);

/* At most TW_SCAN_SIZE bytes, valid until the scan is next used. */
const guint8 *tw_scan_peek(TwScan *scan, gint64 offset, size_t count);

gboolean tw_scan_has(TwScan *scan, gint64 offset, const char *text);
guint64 tw_scan_number(TwScan *scan, gint64 offset, int size, gboolean big_endian);

/* Where `text` first begins in [from, to), or else `to`. */
gint64 tw_scan_find(TwScan *scan, gint64 from, gint64 to, const char *text);
