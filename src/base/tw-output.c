#include "base/tw-output.h"

#include "base/tw-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static gboolean fail_to_write(const char *path, const char *cause, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  /* Translators: a file name, then the system's reason. */
  return tw_fail(error, TW_ERROR_FILE,
                 _("Could not write “%s”: %s. Choose another name or folder."), name, cause);
}

gboolean tw_output_check(const char *path, const char *input_path, GError **error) {
  GStatBuf output, input;
  if (g_stat(path, &output) != 0) {
    if (errno != ENOENT || !*path)
      return fail_to_write(path, g_strerror(errno), error);
    g_autofree char *folder = g_path_get_dirname(path);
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

gboolean tw_output_save(const char *path, GBytes *content, const char *input_path, GError **error) {
  if (!tw_output_check(path, input_path, error))
    return FALSE;

  /* Not g_file_replace(): it leaves half of a new file behind, and in a read-only folder it
   * overwrites the old one in place. A symbolic link is followed, so that it stays a link. */
  g_autofree char *target = realpath(path, NULL);
  GStatBuf old;
  int mode = g_stat(path, &old) == 0 ? (int)(old.st_mode & 0777) : 0666; /* private stays private */
  g_autoptr(GError) cause = NULL;
  gsize size = 0;
  const char *data = g_bytes_get_data(content, &size);
  return g_file_set_contents_full(
             target ? target : path, data ? data : "", size,
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, &cause) ||
         fail_to_write(path, cause->message, error);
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
