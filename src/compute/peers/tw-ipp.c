/* Intel's IPP: its FFT for powers of two, and its DFT for other sizes. It has no batches and no
 * threads. */

#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "compute/peers/tw-library-peer.h"

#include <glib/gi18n.h>

enum {
  IPP_FFT_DIV_INV_BY_N = 2,
  IPP_HINT_NONE = 0,
};

typedef struct {
  int major, minor, patch, build;
  char target[4];
  const char *name, *version;
} Version;

typedef int Transform(gconstpointer in, TwComplex *out, gconstpointer spec, gpointer work);

/* The functions for one kind of input. FFT and DFT differ in the first argument, an order or a
 * size, and in that an FFT's spec need not start its memory. */
typedef struct {
  int (*get_size)(int length, int flag, int hint, int *spec_size, int *init_size, int *work_size);
  union {
    int (*init_fft)(gpointer *spec, int order, int flag, int hint, gpointer memory, gpointer init);
    int (*init_dft)(int size, int flag, int hint, gpointer spec, gpointer init);
  };
  Transform *forward, *inverse;
} Family;

static Family families[2][2]; /* by is_fft and is_real */

typedef struct {
  TwLibraryPlan base;
  Transform *transform;
  gpointer spec, memory;
} Plan;

static void run(const TwLibraryPlan *base, gconstpointer in, TwComplex *out, gpointer work) {
  const Plan *plan = (const Plan *)base;
  plan->transform(in, out, plan->spec, work);
}

static void plan_free(TwLibraryPlan *base) {
  g_free(((Plan *)base)->memory);
  g_free(base);
}

static gboolean check(int status, GError **error) {
  return status >= 0 || tw_fail(error, TW_ERROR_UNAVAILABLE,
                                _("%s cannot do this size (status %ld)."), "IPP", (long)status);
}

static TwLibraryPlan *plan_new(const TwLibraryRequest *request, GCancellable *cancellable,
                               GError **error) {
  gboolean is_fft = tw_is_power_of_two(request->size);
  const Family *family = &families[is_fft][request->is_real];
  int length = is_fft ? g_bit_nth_msf(request->size, -1) : (int)request->size;
  int flag = IPP_FFT_DIV_INV_BY_N, spec_size = 0, init_size = 0, work_size = 0;
  if (!check(family->get_size(length, flag, IPP_HINT_NONE, &spec_size, &init_size, &work_size),
             error))
    return NULL;
  g_autofree gpointer memory = tw_alloc(1, spec_size + 1, error);
  g_autofree gpointer init = memory ? tw_alloc(1, init_size + 1, error) : NULL;
  gpointer spec = memory;
  if (!init || !check(is_fft ? family->init_fft(&spec, length, flag, IPP_HINT_NONE, memory, init)
                             : family->init_dft(length, flag, IPP_HINT_NONE, memory, init),
                      error))
    return NULL;
  Plan *plan = g_new(Plan, 1);
  *plan = (Plan){.base = {.work_size = work_size, .run = run, .free = plan_free},
                 .transform = request->inverse ? family->inverse : family->forward,
                 .spec = spec,
                 .memory = g_steal_pointer(&memory)};
  return &plan->base;
}

static gboolean bind(GModule *module, gboolean is_fft, const char *suffix, gpointer function) {
  g_autofree char *name = g_strconcat(is_fft ? "ippsFFT" : "ippsDFT", suffix, NULL);
  return g_module_symbol(module, name, function);
}

static gboolean bind_families(GModule *module, gboolean is_fft) {
  Family *complex = &families[is_fft][FALSE], *real = &families[is_fft][TRUE];
  return bind(module, is_fft, "GetSize_C_32fc", &complex->get_size) &&
         bind(module, is_fft, "Init_C_32fc", &complex->init_fft) &&
         bind(module, is_fft, "Fwd_CToC_32fc", &complex->forward) &&
         bind(module, is_fft, "Inv_CToC_32fc", &complex->inverse) &&
         bind(module, is_fft, "GetSize_R_32f", &real->get_size) &&
         bind(module, is_fft, "Init_R_32f", &real->init_fft) &&
         bind(module, is_fft, "Fwd_RToCCS_32f", &real->forward);
}

/* IPP has a library for each instruction set. Its own dispatcher ends the process if it misses one,
 * as it does with the names in Intel's wheel, so we choose. */
static GModule *open_library(void) {
  static const char *const codes[TW_N_ISAS] = {"y8", "l9", "k0"};
  const char *code = codes[tw_library_get_isa()];
  g_autofree char *plain = g_strdup_printf("libipps%s.so", code);
  g_autofree char *numbered = g_strconcat(plain, ".12", NULL);
  return tw_library_open((const char *[]){plain, numbered, NULL});
}

static gboolean probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  static TwFftLibrary library = {.alignment = 1, .plan = plan_new};
  if (!tw_isa_set_from_environment(error))
    return FALSE;
  GModule *module = open_library();
  const Version *(*get_version)(void) = NULL;
  int (*init)(void) = NULL;
  if (!module || !bind_families(module, FALSE) || !bind_families(module, TRUE) ||
      !g_module_symbol(module, "ippsGetLibVersion", (gpointer *)&get_version) ||
      !g_module_symbol(module, "ippInit", (gpointer *)&init))
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("%s was not found. Install Intel’s package “%s” from PyPI, and add its lib "
                     "folder to LD_LIBRARY_PATH."),
                   "IPP", "ipp");
  init();
  g_autofree char *name = g_strdup_printf("%s %s", get_version()->name, get_version()->version);
  return tw_backend_add_device(backend, devices, name, TW_DEVICE_CPU, &library) != NULL;
}

const TwBackend tw_ipp_backend = {
    .name = "ipp", .label = "IPP", .is_rare = TRUE, .probe = probe, TW_LIBRARY_PEER_FUNCTIONS};
