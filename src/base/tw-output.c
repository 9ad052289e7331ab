#include "base/tw-output.h"

#include "base/tw-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* As many as Linux follows. */
#define MAX_LINKS 40

static gboolean fail_to_write(const char *path, const char *cause, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  /* Translators: a file name, then the system's reason. */
  return tw_fail(error, TW_ERROR_FILE,
                 _("Could not write “%s”: %s. Choose another name or folder."), name, cause);
}

/* Where symbolic links lead, whether or not a file is there yet. */
static char *follow_links(const char *path) {
  char *target = g_strdup(path), *next;
  for (int i = 0; i < MAX_LINKS && (next = g_file_read_link(target, NULL)); i++) {
    g_autofree char *folder = g_path_get_dirname(target);
    g_free(target);
    target = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    g_free(next);
  }
  return target;
}

gboolean tw_output_check(const char *path, const char *input_path, GError **error) {
  GStatBuf output, input;
  if (g_stat(path, &output) != 0) {
    if (errno != ENOENT || !*path)
      return fail_to_write(path, g_strerror(errno), error);
    g_autofree char *target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return g_access(folder, W_OK) == 0 || fail_to_write(path, g_strerror(errno), error);
  }
  if (g_strcmp0(input_path, "-") == 0)
    input_path = "/dev/stdin";
  if (input_path && g_stat(input_path, &input) == 0 && input.st_dev == output.st_dev &&
      input.st_ino == output.st_ino)
    return fail_to_write(path, _("it is the input file"), error);
  if (!S_ISREG(output.st_mode))
    return fail_to_write(path, _("it is not an ordinary file"), error);
  return g_access(path, W_OK) == 0 || fail_to_write(path, g_strerror(errno), error);
}

static gboolean write_all(int fd, GBytes *content) {
  gsize size = 0;
  const char *data = g_bytes_get_data(content, &size);
  for (gsize done = 0; done < size;) {
    ssize_t written = write(fd, data + done, size - done);
    if (written < 0 && errno != EINTR)
      return FALSE;
    done += MAX(written, 0);
  }
  return TRUE;
}

/* The new file takes the old one's permissions, and its owner and group as far as that is allowed.
 * It reaches the disk before it replaces the old one, so that a crash leaves one of the two. */
static gboolean take_place_of(int fd, const GStatBuf *old) {
  mode_t mode = old->st_mode & 0777;
  if (fchown(fd, old->st_uid, old->st_gid) != 0 && fchown(fd, (uid_t)-1, old->st_gid) != 0)
    mode &= ~(mode_t)070 | (mode & 07) << 3; /* our own group gets no more than everyone had */
  (void)fchmod(fd, mode); /* FAT and some network folders have no permissions to set */
  return fsync(fd) == 0 || errno == EINVAL;
}

/* Not g_file_set_contents(), whose temporary name may be too long and whose permissions follow the
 * umask; nor g_file_replace(), which leaves half of a new file behind. */
gboolean tw_output_save(const char *path, GBytes *content, const char *input_path, GError **error) {
  if (!tw_output_check(path, input_path, error))
    return FALSE;

  g_autofree char *target = follow_links(path);
  g_autofree char *folder = g_path_get_dirname(target);
  g_autofree char *temporary = g_build_filename(folder, ".twiddle-XXXXXX", NULL);
  GStatBuf old;
  gboolean exists = g_stat(target, &old) == 0;
  int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (fd < 0)
    return fail_to_write(path, g_strerror(errno), error);

  int cause = write_all(fd, content) && (!exists || take_place_of(fd, &old)) ? 0 : errno;
  if (close(fd) != 0 && !cause)
    cause = errno;
  if (!cause && g_rename(temporary, target) != 0)
    cause = errno;
  if (cause)
    g_unlink(temporary);
  return !cause || fail_to_write(path, g_strerror(cause), error);
}

/* glibc lets `stdout` be assigned. The descriptor stays, so /dev/stdout keeps its meaning. */
FILE *tw_output_claim_stdout(void) {
  static FILE *claimed;
  if (!claimed) {
    claimed = stdout;
    FILE *nowhere = fopen("/dev/null", "we");
    stdout = nowhere ? nowhere : stderr;
  }
  return claimed;
}

gboolean tw_output_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

gboolean tw_output_check_extension(const char *path, const char *const *extensions,
                                   GError **error) {
  for (const char *const *extension = extensions; *extension; extension++)
    if (tw_output_has_extension(path, *extension))
      return TRUE;
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *choices = g_strjoinv(", ", (char **)extensions);
  return tw_fail(error, TW_ERROR_USAGE,
                 _("The ending of “%s” names no format that this can be saved in. Use one of: %s."),
                 name, choices);
}
