/* FFTW in single precision, with plans from FFTW_MEASURE. */

#include "base/tw-activity.h"
#include "base/tw-background.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "compute/peers/tw-library-peer.h"

#include <glib/gi18n.h>

/* The threaded library brings the plain one with it. */
#define LIBRARY "libfftw3f_threads.so.3"

enum {
  FFTW_FORWARD = -1,
  FFTW_BACKWARD = 1,
  FFTW_MEASURE = 0,
  FFTW_DESTROY_INPUT = 1
};

typedef struct {
  int count, in_stride, out_stride;
} Dimension;

static struct {
  const char *version;
  int (*init_threads)(void);
  void (*plan_with_nthreads)(int threads);
  gpointer (*plan_guru_dft)(int rank, const Dimension *points, int batch_rank,
                            const Dimension *batch, TwComplex *in, TwComplex *out, int sign,
                            unsigned flags);
  gpointer (*plan_guru_dft_r2c)(int rank, const Dimension *points, int batch_rank,
                                const Dimension *batch, float *in, TwComplex *out, unsigned flags);
  void (*destroy_plan)(gpointer plan);
  void (*execute_dft)(gconstpointer plan, gconstpointer in, TwComplex *out);
  void (*execute_dft_r2c)(gconstpointer plan, gconstpointer in, TwComplex *out);
} fftw;

/* FFTW may make or destroy only one plan at a time. */
static GMutex planner_mutex;

typedef struct {
  TwLibraryPlan base;
  TwLibraryRequest request;
  gpointer handle;
} Plan;

static void run(const TwLibraryPlan *base, gconstpointer in, TwComplex *out, gpointer work) {
  const Plan *plan = (const Plan *)base;
  const TwLibraryRequest *request = &plan->request;
  (request->is_real ? fftw.execute_dft_r2c : fftw.execute_dft)(plan->handle, in, out);
  float scale = 1.0F / (float)request->size;
  for (size_t k = 0; request->inverse && k < request->batch * request->size; k++)
    out[k] = (TwComplex){out[k].re * scale, out[k].im * scale};
}

static gpointer destroy_in_turn(gpointer data, GError **error) {
  Plan *plan = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&planner_mutex);
  fftw.destroy_plan(plan->handle);
  return plan;
}

/* Never waits for the planner, which may be busy with a cancelled measurement. */
static void plan_free(TwLibraryPlan *base) {
  Plan *plan = (Plan *)base;
  if (!plan->handle) {
    g_free(plan);
  } else if (g_mutex_trylock(&planner_mutex)) {
    fftw.destroy_plan(plan->handle);
    g_mutex_unlock(&planner_mutex);
    g_free(plan);
  } else {
    tw_background_unref(tw_background_start(destroy_in_turn, plan, g_free));
  }
}

static gpointer measure(gpointer data, GError **error) {
  Plan *plan = data;
  const TwLibraryRequest *request = &plan->request;
  size_t n_points = request->batch * request->out_distance;
  g_autofree TwComplex *in = tw_new(TwComplex, n_points, error);
  g_autofree TwComplex *out = in ? tw_new(TwComplex, n_points, error) : NULL;
  if (!out)
    return NULL;
  Dimension points = {.count = (int)request->size, .in_stride = 1, .out_stride = 1};
  Dimension batch = {.count = (int)request->batch,
                     .in_stride = (int)request->in_distance,
                     .out_stride = (int)request->out_distance};

  tw_activity_begin(); /* if the caller gives up, the next timing must still wait for this */
  g_mutex_lock(&planner_mutex);
  fftw.plan_with_nthreads((int)request->threads);
  int sign = request->inverse ? FFTW_BACKWARD : FFTW_FORWARD;
  plan->handle = request->is_real
                     ? fftw.plan_guru_dft_r2c(1, &points, 1, &batch, &in->re, out,
                                              FFTW_MEASURE | FFTW_DESTROY_INPUT)
                     : fftw.plan_guru_dft(1, &points, 1, &batch, in, out, sign, FFTW_MEASURE);
  g_mutex_unlock(&planner_mutex);
  tw_activity_end();
  return plan->handle;
}

/* Measuring takes seconds and cannot be stopped, so a cancelled one is left to end by itself. It
 * works on a plan of its own, which it frees then. */
static TwLibraryPlan *plan_new(const TwLibraryRequest *request, GCancellable *cancellable,
                               GError **error) {
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  Plan *measured = g_new(Plan, 1);
  *measured = (Plan){.base = {.run = run, .free = plan_free}, .request = *request};
  g_autoptr(TwBackground) background =
      tw_background_start(measure, measured, (GDestroyNotify)plan_free);
  if (!tw_background_wait(background, cancellable, error))
    return NULL;
  Plan *plan = g_memdup2(measured, sizeof *plan);
  measured->handle = NULL;
  return &plan->base;
}

#define BIND(module, name) g_module_symbol(module, "fftwf_" #name, (gpointer *)&fftw.name)

static gboolean probe(const TwBackend *backend, GPtrArray *devices, GError **error) {
  static TwFftLibrary library = {
      .has_batches = TRUE, .has_threads = TRUE, .alignment = 16, .plan = plan_new};
  if (!tw_isa_set_from_environment(error))
    return FALSE;
  GModule *module = tw_library_open((const char *[]){LIBRARY, NULL});
  if (!module || !BIND(module, version) || !BIND(module, init_threads) ||
      !BIND(module, plan_with_nthreads) || !BIND(module, plan_guru_dft) ||
      !BIND(module, plan_guru_dft_r2c) || !BIND(module, destroy_plan) ||
      !BIND(module, execute_dft) || !BIND(module, execute_dft_r2c) || !fftw.init_threads())
    return tw_fail(error, TW_ERROR_UNAVAILABLE,
                   _("FFTW could not be loaded from %s. On Debian, install libfftw3-single3."),
                   LIBRARY);
  return tw_backend_add_device(backend, devices, fftw.version, TW_DEVICE_CPU, &library) != NULL;
}

const TwBackend tw_fftw_backend = {
    .name = "fftw", .label = "FFTW", .probe = probe, TW_LIBRARY_PEER_FUNCTIONS};
