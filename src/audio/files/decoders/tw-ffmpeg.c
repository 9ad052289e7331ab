#include "audio/files/decoders/tw-ffmpeg.h"

#include "base/tw-error.h"
#include "config.h"

#include <glib/gi18n.h>
#include <gmodule.h>

static const TwDecoderKind *loaded;
static char *failure; /* why it is not */

/* The module is sought from the program's own folder first, so that a build uses its own and an
 * installation may be moved. */
static char *find_module(void) {
  static const char *const folders[] = {TW_MODULE_DIR_FROM_BUILD, TW_MODULE_DIR_FROM_BIN};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  for (size_t i = 0; program && i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *program_folder = g_path_get_dirname(program);
    g_autofree char *path = g_build_filename(program_folder, folders[i], TW_FFMPEG_MODULE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&path);
  }
  return g_build_filename(TW_MODULE_DIR, TW_FFMPEG_MODULE, NULL);
}

static gpointer load_module(gpointer unused) {
  g_autofree char *path = find_module();
  GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL | G_MODULE_BIND_LAZY);
  const TwDecoderKind *(*start)(void) = NULL;
  if (module && g_module_symbol(module, "tw_ffmpeg_module_start", (gpointer *)&start))
    loaded = start();
  else
    failure = g_utf8_make_valid(g_module_error(), -1);
  return NULL;
}

static gboolean probe(TwInput *input, TwPart *part, GError **error) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, load_module, NULL);
  if (!loaded)
    /* Translators: a file's name, and the system's reason in English. */
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("“%s” needs Twiddle's FFmpeg module, which cannot be loaded (%s). Reinstall "
                     "Twiddle, or convert the file: ffmpeg -i INPUT -c:a pcm_f32le output.wav"),
                   input->file->name, failure);
  return loaded->probe(input, part, error);
}

/* The module's probe names its own decoder in the part, so nothing else is called here. */
const TwDecoderKind tw_ffmpeg_decoder = {.probe = probe};
