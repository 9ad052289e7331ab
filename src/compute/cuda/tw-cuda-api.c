#include "compute/cuda/tw-cuda-api.h"

#include "base/tw-error.h"

#include <glib/gi18n.h>
#include <gmodule.h>

enum {
  OLDEST_MAJOR = 11
};

/* Where NVIDIA's installer puts the toolkit, which is often not on the library path. */
#define TOOLKIT_FOLDER "/usr/local/cuda/lib64/"

TwCudaApi tw_cuda;
TwNvrtcApi tw_nvrtc;
TwCufftApi tw_cufft;

#define NAME_OF(name, ...) #name,

/* A table is nothing but function pointers, in the order of `names`. */
static gboolean load(const char *file, const char *const *names, gpointer table) {
  GModule *module = g_module_open(file, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  for (size_t i = 0; module && names[i]; i++)
    if (!g_module_symbol(module, names[i], (gpointer *)table + i))
      g_clear_pointer(&module, g_module_close);
  if (module)
    g_module_make_resident(module);
  return module != NULL;
}

static gboolean load_from_toolkit(const char *file, const char *const *names, gpointer table) {
  g_autofree char *path = g_strconcat(TOOLKIT_FOLDER, file, NULL);
  return load(file, names, table) || load(path, names, table);
}

gboolean tw_cuda_api_load(GError **error) {
  static const char *const names[] = {TW_CUDA_FUNCTIONS(NAME_OF) NULL};
  return load("libcuda.so.1", names, &tw_cuda) ||
         tw_fail(error, TW_ERROR_UNAVAILABLE,
                 _("NVIDIA’s driver (libcuda.so.1) was not found. CUDA needs an NVIDIA graphics "
                   "card and its driver."));
}

gboolean tw_nvrtc_api_load(int driver_major, GError **error) {
  static const char *const names[] = {TW_NVRTC_FUNCTIONS(NAME_OF) NULL};
  for (int major = driver_major; major >= OLDEST_MAJOR; major--) {
    g_autofree char *file = g_strdup_printf("libnvrtc.so.%d%s", major, major == 11 ? ".2" : "");
    if (load_from_toolkit(file, names, &tw_nvrtc))
      return TRUE;
  }
  return tw_fail(error, TW_ERROR_UNAVAILABLE,
                 _("CUDA’s compiler library (libnvrtc) was not found in a version that the driver "
                   "can run. Install the CUDA Toolkit %d, or use OpenCL."),
                 driver_major);
}

gboolean tw_cufft_api_load(int driver_major, GError **error) {
  static const char *const names[] = {TW_CUFFT_FUNCTIONS(NAME_OF) NULL};
  for (int major = driver_major; major >= OLDEST_MAJOR; major--) {
    g_autofree char *file = g_strdup_printf("libcufft.so.%d", major - 1);
    if (load_from_toolkit(file, names, &tw_cufft))
      return TRUE;
  }
  return tw_fail(
      error, TW_ERROR_UNAVAILABLE,
      _("cuFFT (libcufft) was not found. Install the CUDA Toolkit %d to compare with it."),
      driver_major);
}
