#include "bench/kernel/tw-kernel-file.h"

#include "base/tw-error.h"
#include "base/tw-output.h"
#include "compute/tw-backend.h"

#include <glib/gi18n.h>

const TwBackend *tw_kernel_find_backend(const char *name) {
  return tw_output_has_extension(name, ".cl")   ? &tw_opencl_backend
         : tw_output_has_extension(name, ".cu") ? &tw_cuda_backend
                                                : NULL;
}

static gboolean check_name(const char *name, GError **error) {
  return tw_kernel_find_backend(name) ||
         tw_fail(error, TW_ERROR_USAGE,
                 _("“%s” must end in .cl for OpenCL C or in .cu for CUDA C."), name);
}

static gboolean starts_with(const char *bytes, size_t length, const char *mark) {
  return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* Editors save with byte order marks, in UTF-16 and in old code pages. NULL if it is not text. */
static char *decode(const char *bytes, size_t length) {
  if (starts_with(bytes, length, "\xff\xfe") || starts_with(bytes, length, "\xfe\xff"))
    return g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, NULL);
  if (length == 0 || memchr(bytes, 0, length))
    return NULL;
  size_t mark = starts_with(bytes, length, "\xef\xbb\xbf") ? 3 : 0;
  return g_utf8_make_valid(bytes + mark, (gssize)(length - mark));
}

TwKernelFile *tw_kernel_file_new(const char *name, GBytes *content, GError **error) {
  if (!check_name(name, error))
    return NULL;
  size_t length = 0;
  const char *bytes = g_bytes_get_data(content, &length);
  g_autofree char *decoded = length <= TW_KERNEL_MAX_BYTES ? decode(bytes, length) : NULL;
  if (!decoded) {
    g_set_error(error, TW_ERROR, TW_ERROR_FILE,
                length == 0 ? _("“%s” is empty. Write a kernel named “transform” in it.")
                            : _("“%s” is not source code of up to 1 MiB. Choose a kernel’s text."),
                name);
    return NULL;
  }
  GString *text = g_string_new(decoded);
  g_string_replace(text, "\r\n", "\n", 0);
  g_strdelimit(text->str, "\r", '\n');

  TwKernelFile *file = g_atomic_rc_box_new0(TwKernelFile);
  file->name = g_strdup(name);
  file->text = g_string_free(text, FALSE);
  file->backend = tw_kernel_find_backend(name);
  return file;
}

TwKernelFile *tw_kernel_file_load(GFile *file, GCancellable *cancellable, GError **error) {
  g_autofree char *basename = g_file_get_basename(file);
  g_autofree char *name = g_filename_display_name(basename);
  g_autoptr(GFileInputStream) stream =
      check_name(name, error) ? g_file_read(file, cancellable, error) : NULL;
  g_autofree char *bytes = g_malloc(TW_KERNEL_MAX_BYTES + 1);
  size_t length = 0;
  if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes, TW_KERNEL_MAX_BYTES + 1,
                                          &length, cancellable, error))
    return NULL;
  g_autoptr(GBytes) content = g_bytes_new_static(bytes, length);
  return tw_kernel_file_new(name, content, error);
}

guint tw_kernel_file_find_own_n(const TwKernelFile *file) {
  /* Comments and a default under #ifndef are matched first, so that they are passed over. */
  g_autoptr(GRegex) regex = g_regex_new("//.*|(?s:/\\*.*?\\*/)|#\\h*ifndef\\h+N\\s+#\\h*define|"
                                        "(#\\h*define|\\b(?:u?int|u?long|unsigned|size_t))\\h+N\\b",
                                        0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match(regex, file->text, 0, &match);
  while (g_match_info_matches(match) && g_match_info_get_match_count(match) < 2)
    g_match_info_next(match, NULL);
  int start = 0;
  if (!g_match_info_matches(match) || !g_match_info_fetch_pos(match, 1, &start, NULL))
    return 0;
  guint line = 1;
  for (int i = 0; i < start; i++)
    line += file->text[i] == '\n';
  return line;
}

TwKernelFile *tw_kernel_file_ref(TwKernelFile *file) {
  return g_atomic_rc_box_acquire(file);
}

static void file_clear(gpointer data) {
  TwKernelFile *file = data;
  g_free(file->name);
  g_free(file->text);
}

void tw_kernel_file_unref(TwKernelFile *file) {
  g_atomic_rc_box_release_full(file, file_clear);
}
