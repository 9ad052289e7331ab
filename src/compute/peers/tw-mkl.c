/* Intel's MKL, through its own DFTI interface. */

#include "base/tw-error.h"
#include "compute/peers/tw-library-peer.h"

#include <glib/gi18n.h>

enum {
  DFTI_BACKWARD_SCALE = 5,
  DFTI_NUMBER_OF_TRANSFORMS = 7,
  DFTI_CONJUGATE_EVEN_STORAGE = 10,
  DFTI_PLACEMENT = 11,
  DFTI_INPUT_DISTANCE = 14,
  DFTI_OUTPUT_DISTANCE = 15,
  DFTI_THREAD_LIMIT = 27,
  DFTI_COMPLEX = 32,
  DFTI_REAL = 33,
  DFTI_COMPLEX_COMPLEX = 39,
  DFTI_NOT_INPLACE = 44,
  MKL_ENABLE_AVX2 = 2,
};

typedef long Compute(gpointer descriptor, gconstpointer in, ...);

static struct {
  long (*DftiCreateDescriptor_s_1d)(gpointer *descriptor, int domain, long size);
  long (*DftiSetValue)(gpointer descriptor, int parameter, ...);
  long (*DftiCommitDescriptor)(gpointer descriptor);
  long (*DftiFreeDescriptor)(gpointer *descriptor);
  Compute *DftiComputeForward, *DftiComputeBackward;
  int (*MKL_Enable_Instructions)(int isa);
  void (*MKL_Get_Version_String)(char *text, int size);
} mkl;

typedef struct {
  TwLibraryPlan base;
  Compute *compute;
  gpointer descriptor;
} Plan;

static void run(const TwLibraryPlan *base, gconstpointer in, TwComplex *out, gpointer work) {
  const Plan *plan = (const Plan *)base;
  plan->compute(plan->descriptor, in, out);
}

static void plan_free(TwLibraryPlan *base) {
  Plan *plan = (Plan *)base;
  if (plan->descriptor)
    mkl.DftiFreeDescriptor(&plan->descriptor);
  g_free(plan);
}

/* Returns MKL's status, which is 0 for success. */
static long describe(gpointer descriptor, const TwLibraryRequest *request) {
  const long values[][2] = {
      {DFTI_PLACEMENT, DFTI_NOT_INPLACE},
      {DFTI_CONJUGATE_EVEN_STORAGE, DFTI_COMPLEX_COMPLEX},
      {DFTI_NUMBER_OF_TRANSFORMS, (long)request->batch},
      {DFTI_INPUT_DISTANCE, (long)request->in_distance},
      {DFTI_OUTPUT_DISTANCE, (long)request->out_distance},
      {DFTI_THREAD_LIMIT, request->threads},
  };
  long status =
      request->inverse ? mkl.DftiSetValue(descriptor, DFTI_BACKWARD_SCALE, 1.0 / request->size) : 0;
  for (size_t i = 0; i < G_N_ELEMENTS(values) && !status; i++)
    status = mkl.DftiSetValue(descriptor, (int)values[i][0], values[i][1]);
  return status ? status : mkl.DftiCommitDescriptor(descriptor);
}

static TwLibraryPlan *plan_new(const TwLibraryRequest *request, GCancellable *cancellable,
                               GError **error) {
  Plan *plan = g_new(Plan, 1);
  *plan = (Plan){.base = {.run = run, .free = plan_free},
                 .compute = request->inverse ? mkl.DftiComputeBackward : mkl.DftiComputeForward};
  long status = mkl.DftiCreateDescriptor_s_1d(
      &plan->descriptor, request->is_real ? DFTI_REAL : DFTI_COMPLEX, (long)request->size);
  status = status ? status : describe(plan->descriptor, request);
  if (!status)
    return &plan->base;
  plan_free(&plan->base);
  g_set_error(error, TW_ERROR, TW_ERROR_UNAVAILABLE, _("%s cannot do this size (status %ld)."),
              "MKL", status);
  return NULL;
}

#define BIND(module, name) g_module_symbol(module, #name, (gpointer *)&mkl.name)

static gboolean probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  static TwFftLibrary library = {
      .has_batches = TRUE, .has_threads = TRUE, .alignment = 1, .plan = plan_new};
  if (!tw_isa_set_from_environment(error))
    return FALSE;
  GModule *module =
      tw_library_open((const char *[]){"libmkl_rt.so", "libmkl_rt.so.3", "libmkl_rt.so.2", NULL});
  if (!module || !BIND(module, DftiCreateDescriptor_s_1d) || !BIND(module, DftiSetValue) ||
      !BIND(module, DftiCommitDescriptor) || !BIND(module, DftiFreeDescriptor) ||
      !BIND(module, DftiComputeForward) || !BIND(module, DftiComputeBackward) ||
      !BIND(module, MKL_Enable_Instructions) || !BIND(module, MKL_Get_Version_String))
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("%s was not found. Install Intel’s package “%s” from PyPI, and add its lib "
                     "folder to LD_LIBRARY_PATH."),
                   "MKL", "mkl");
  /* At its first call MKL makes functions with FFTW's names global. An FFTW that was loaded later
   * would call those in place of its own. */
  tw_device_find("fftw", NULL);
  if (tw_library_get_isa() < tw_isa_get_widest())
    mkl.MKL_Enable_Instructions(MKL_ENABLE_AVX2);
  char text[256] = "";
  mkl.MKL_Get_Version_String(text, sizeof text - 1);
  return tw_backend_add_device(backend, devices, g_strstrip(text), TW_DEVICE_CPU, &library) != NULL;
}

const TwBackend tw_mkl_backend = {
    .name = "mkl", .label = "MKL", .is_rare = TRUE, .probe = probe, TW_LIBRARY_PEER_FUNCTIONS};
