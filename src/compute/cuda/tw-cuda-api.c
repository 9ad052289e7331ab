#include "compute/cuda/tw-cuda-api.h"

#include "base/tw-error.h"

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <gmodule.h>

enum {
  OLDEST_MAJOR = 11,
  MAXWELL = 50, /* the oldest compute capability that CUDA 12 knows */
  TURING = 75,  /* and CUDA 13 */
};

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

/* NVIDIA's installer puts toolkits into folders that are often not on the library path. */
static gboolean load_from_toolkit(int major, const char *file, const char *const *names,
                                  gpointer table) {
  g_autofree char *usual = g_strconcat("/usr/local/cuda/lib64/", file, NULL);
  g_autofree char *beside = g_strdup_printf("/usr/local/cuda-%d/lib64/%s", major, file);
  return load(file, names, table) || load(usual, names, table) || load(beside, names, table);
}

gboolean tw_cuda_api_load(GError **error) {
  static const char *const names[] = {TW_CUDA_FUNCTIONS(NAME_OF) NULL};
  return load("libcuda.so.1", names, &tw_cuda) ||
         tw_fail(error, TW_ERROR_UNAVAILABLE,
                 _("NVIDIA’s driver (libcuda.so.1) was not found. CUDA needs an NVIDIA graphics "
                   "card and its driver."));
}

int tw_cuda_choose_toolkit(int driver_major, int capability) {
  int newest = capability < MAXWELL ? 11 : capability < TURING ? 12 : driver_major;
  return MIN(newest, driver_major);
}

/* NVRTC opens this library by its name alone, which fails off the library path unless it is open
 * already. */
static void load_builtins(void) {
  int major = 0, minor = 0;
  Dl_info nvrtc;
  tw_nvrtc.nvrtcVersion(&major, &minor);
  if (!dladdr((gpointer)tw_nvrtc.nvrtcVersion, &nvrtc))
    return;
  g_autofree char *folder = g_path_get_dirname(nvrtc.dli_fname);
  g_autofree char *path = g_strdup_printf("%s/libnvrtc-builtins.so.%d.%d", folder, major, minor);
  load(path, (const char *[]){NULL}, NULL);
}

static gboolean load_nvrtc(int newest, int oldest) {
  static const char *const names[] = {TW_NVRTC_FUNCTIONS(NAME_OF) NULL};
  for (int major = newest; major >= oldest; major--) {
    g_autofree char *file = g_strdup_printf("libnvrtc.so.%d%s", major, major == 11 ? ".2" : "");
    if (load_from_toolkit(major, file, names, &tw_nvrtc)) {
      load_builtins();
      return TRUE;
    }
  }
  return FALSE;
}

/* A version that is too new for that chip may still serve another card. */
gboolean tw_nvrtc_api_load(int driver_major, int capability, GError **error) {
  int best = tw_cuda_choose_toolkit(driver_major, capability);
  return load_nvrtc(best, OLDEST_MAJOR) || load_nvrtc(driver_major, best + 1) ||
         tw_fail(error, TW_ERROR_UNAVAILABLE,
                 _("CUDA’s compiler library (libnvrtc) was not found in a version that the driver "
                   "can run. Install the CUDA Toolkit %d, or use OpenCL."),
                 best);
}

gboolean tw_cufft_api_load(int driver_major, GError **error) {
  static const char *const names[] = {TW_CUFFT_FUNCTIONS(NAME_OF) NULL};
  for (int major = driver_major; major >= OLDEST_MAJOR; major--) {
    g_autofree char *file = g_strdup_printf("libcufft.so.%d", major - 1);
    if (load_from_toolkit(major, file, names, &tw_cufft))
      return TRUE;
  }
  return tw_fail(
      error, TW_ERROR_UNAVAILABLE,
      _("cuFFT (libcufft) was not found. Install the CUDA Toolkit %d to compare with it."),
      driver_major);
}
