#include "audio/files/tw-file.h"

#include "base/tw-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#define COPY_BUFFER_SIZE (1 << 16)

static gboolean fail_to_read(const TwFile *file, GError **error) {
  /* Translators: a file's name, and the system's reason. */
  return tw_fail(error, TW_ERROR_AUDIO, _("“%s” cannot be read: %s."), file->name,
                 g_strerror(errno));
}

static gboolean fail_as_changed(const TwFile *file, GError **error) {
  return tw_fail(error, TW_ERROR_AUDIO,
                 _("“%s” was shortened or rewritten after it was opened. Open it again."),
                 file->name);
}

static gboolean fail_to_copy(const TwFile *file, const char *reason, GError **error) {
  return tw_fail(error, TW_ERROR_AUDIO,
                 _("“%s” cannot be copied to a temporary file: %s. Set TMPDIR to a folder with "
                   "room for it."),
                 file->name, reason);
}

static gboolean wait_for_input(int fd, GCancellable *cancellable, GError **error) {
  GPollFD watched[2] = {{.fd = fd, .events = G_IO_IN}};
  gboolean can_cancel = g_cancellable_make_pollfd(cancellable, &watched[1]);
  while (g_poll(watched, can_cancel ? 2 : 1, -1) < 0 && errno == EINTR)
    continue;
  if (can_cancel)
    g_cancellable_release_fd(cancellable);
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static gboolean open_temporary(TwFile *file, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autofree char *path = NULL;
  file->is_copy = TRUE;
  file->fd = g_file_open_tmp("twiddle-XXXXXX", &path, &cause);
  if (file->fd < 0)
    return fail_to_copy(file, cause->message, error);
  g_unlink(path);
  return TRUE;
}

TwFile *tw_file_new_temporary(const char *name, GError **error) {
  g_autoptr(TwFile) file = g_new0(TwFile, 1);
  file->name = g_strdup(name);
  return open_temporary(file, error) ? g_steal_pointer(&file) : NULL;
}

gboolean tw_file_append(TwFile *file, const void *bytes, size_t count, GError **error) {
  for (size_t done = 0; done < count;) {
    ssize_t written = write(file->fd, (const char *)bytes + done, count - done);
    if (written < 0 && errno != EINTR)
      return fail_to_copy(file, g_strerror(errno), error);
    done += MAX(written, 0);
  }
  file->size += (gint64)count;
  return TRUE;
}

/* A pipe can be read only once, and an analysis reads in several places at a time. */
static gboolean copy_pipe(TwFile *file, int pipe_fd, GCancellable *cancellable, GError **error) {
  if (!open_temporary(file, error))
    return FALSE;
  g_autofree char *buffer = g_malloc(COPY_BUFFER_SIZE);
  while (wait_for_input(pipe_fd, cancellable, error)) {
    ssize_t count = read(pipe_fd, buffer, COPY_BUFFER_SIZE);
    if (count == 0)
      return TRUE;
    if (count < 0 && errno != EINTR && errno != EAGAIN)
      return fail_to_read(file, error);
    if (count > 0 && !tw_file_append(file, buffer, count, error))
      return FALSE;
  }
  return FALSE;
}

gboolean tw_file_read(const TwFile *file, gint64 offset, size_t count, guint8 *bytes,
                      GError **error) {
  for (size_t done = 0; done < count;) {
    ssize_t got = pread(file->fd, bytes + done, count - done, offset + (gint64)done);
    if (got == 0)
      return fail_as_changed(file, error);
    if (got < 0 && errno != EINTR)
      return fail_to_read(file, error);
    done += MAX(got, 0);
  }
  return TRUE;
}

/* Leaves out the start, where a recorder keeps its header up to date. */
static gboolean take_fingerprint(const TwFile *file, guint8 probes[][TW_FILE_PROBE_SIZE],
                                 GError **error) {
  gint64 step = file->size / TW_FILE_PROBES;
  for (int i = 0; i < TW_FILE_PROBES; i++) {
    size_t count = MIN(step, TW_FILE_PROBE_SIZE);
    if (!tw_file_read(file, file->size - i * step - (gint64)count, count, probes[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean hold_open(TwFile *file, int fd, GCancellable *cancellable, GError **error) {
  struct stat status;
  if (fd < 0 || fstat(fd, &status) < 0)
    return fail_to_read(file, error);
  if (S_ISDIR(status.st_mode))
    return tw_fail(error, TW_ERROR_AUDIO, _("“%s” is a folder. Choose an audio file in it."),
                   file->name);
  if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
    return tw_fail(error, TW_ERROR_AUDIO,
                   _("“%s” is a terminal or another device. Name an audio file, or pipe one in."),
                   file->name);

  if (S_ISREG(status.st_mode))
    file->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
  else if (!copy_pipe(file, fd, cancellable, error))
    return FALSE;
  if (file->fd < 0 || fstat(file->fd, &status) < 0)
    return fail_to_read(file, error);
  file->size = status.st_size;
  file->modified = status.st_mtim;
  file->is_copy |= status.st_nlink == 0;
  return take_fingerprint(file, file->fingerprint, error);
}

TwFile *tw_file_open(const char *path, GCancellable *cancellable, GError **error) {
  gboolean is_stdin = g_str_equal(path, "-");
  g_autoptr(TwFile) file = g_new0(TwFile, 1);
  file->fd = -1;
  file->name = is_stdin ? g_strdup(_("Standard input")) : g_filename_display_basename(path);

  /* A named pipe would block here, beyond cancelling, until its writer came. */
  int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  gboolean is_open = hold_open(file, fd, cancellable, error);
  if (!is_stdin && fd >= 0)
    close(fd);
  return is_open ? g_steal_pointer(&file) : NULL;
}

void tw_file_free(TwFile *file) {
  if (file->fd >= 0)
    close(file->fd);
  g_free(file->name);
  g_free(file);
}

gboolean tw_file_check(const TwFile *file, GError **error) {
  struct stat status;
  if (fstat(file->fd, &status) < 0)
    return fail_to_read(file, error);
  if (status.st_size == file->size && status.st_mtim.tv_sec == file->modified.tv_sec &&
      status.st_mtim.tv_nsec == file->modified.tv_nsec)
    return TRUE;

  guint8 fingerprint[TW_FILE_PROBES][TW_FILE_PROBE_SIZE] = {0};
  gboolean only_grew = status.st_size > file->size && take_fingerprint(file, fingerprint, NULL) &&
                       memcmp(fingerprint, file->fingerprint, sizeof fingerprint) == 0;
  return only_grew || fail_as_changed(file, error);
}

gboolean tw_file_was_removed(const TwFile *file) {
  struct stat status;
  return !file->is_copy && fstat(file->fd, &status) == 0 && status.st_nlink == 0;
}
