#include "compute/opencl/tw-opencl-advice.h"

#include "base/tw-error.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* The loader's variables may name drivers themselves, in place of a folder that lists them. */
static gboolean is_driver_listed(void) {
  const char *vendors = g_getenv("OCL_ICD_VENDORS") ?: "",
             *files = g_getenv("OCL_ICD_FILENAMES") ?: "";
  if (*files || g_str_has_suffix(vendors, ".icd") || g_file_test(vendors, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_autoptr(GDir) dir = g_dir_open(*vendors ? vendors : "/etc/OpenCL/vendors", 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));)
    if (g_str_has_suffix(name, ".icd"))
      return TRUE;
  return FALSE;
}

/* PoCL does not start without its cache. */
static char *find_unwritable_cache(void) {
  g_autofree char *own = g_build_filename(g_get_user_cache_dir(), "pocl", NULL);
  const char *folder = g_file_test(own, G_FILE_TEST_EXISTS) ? own : g_get_user_cache_dir();
  return g_mkdir_with_parents(folder, 0700) == 0 && g_access(folder, W_OK) == 0
             ? NULL
             : g_filename_display_name(folder);
}

gboolean tw_opencl_explain_absence(gboolean has_platform, GError **error) {
  if (!has_platform && !is_driver_listed())
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("No OpenCL driver is installed. Install the one for your graphics card, or "
                     "PoCL to run OpenCL on the processor."));
  g_autofree char *cache = find_unwritable_cache();
  if (cache)
    return tw_fail(
        error, TW_ERROR_UNAVAILABLE,
        _("The OpenCL driver did not start, and its cache folder “%s” cannot be written. "
          "Make that writable, or name another in XDG_CACHE_HOME."),
        cache);
  g_autofree char *limit = tw_memory_format_limit();
  if (limit)
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("The OpenCL driver did not start within the memory limit of %s. Raise that "
                     "with “ulimit -v”, or choose another backend."),
                   limit);
  return tw_fail(error, TW_ERROR_UNAVAILABLE,
                 _("The OpenCL drivers of this machine find no device. Install the one for your "
                   "graphics card, or PoCL to run OpenCL on the processor."));
}
