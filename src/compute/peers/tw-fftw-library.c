#include "compute/peers/tw-fftw-library.h"

#include "base/tw-activity.h"
#include "base/tw-background.h"
#include "base/tw-error.h"
#include "base/tw-memory.h"

#include <glib/gi18n.h>
#include <gmodule.h>

/* The threaded library brings the plain one with it. */
#define LIBRARY "libfftw3f_threads.so.3"

enum {
  FFTW_FORWARD = -1,
  FFTW_BACKWARD = 1,
  FFTW_MEASURE = 0,
  FFTW_DESTROY_INPUT = 1
};

static struct {
  const char *version;
  int (*init_threads)(void);
  void (*plan_with_nthreads)(int threads);
  TwFftwPlan *(*plan_dft_1d)(int size, TwComplex *in, TwComplex *out, int sign, unsigned flags);
  TwFftwPlan *(*plan_dft_r2c_1d)(int size, float *in, TwComplex *out, unsigned flags);
  void (*destroy_plan)(TwFftwPlan *plan);
  int (*alignment_of)(gconstpointer array);
  void (*execute_dft)(const TwFftwPlan *plan, const TwComplex *in, TwComplex *out);
  void (*execute_dft_r2c)(const TwFftwPlan *plan, float *in, TwComplex *out);
} fftw;

/* FFTW may make or destroy only one plan at a time. */
static GMutex planner_mutex;

#define BIND(module, name) g_module_symbol(module, "fftwf_" #name, (gpointer *)&fftw.name)

const char *tw_fftw_load(GError **error) {
  GModule *module = g_module_open(LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (module && BIND(module, version) && BIND(module, init_threads) &&
      BIND(module, plan_with_nthreads) && BIND(module, plan_dft_1d) &&
      BIND(module, plan_dft_r2c_1d) && BIND(module, destroy_plan) && BIND(module, alignment_of) &&
      BIND(module, execute_dft) && BIND(module, execute_dft_r2c) && fftw.init_threads())
    return fftw.version;
  g_set_error(error, TW_ERROR, TW_ERROR_UNAVAILABLE,
              _("FFTW could not be loaded from %s. On Debian, install libfftw3-single3."), LIBRARY);
  return NULL;
}

typedef struct {
  TwPlanSpec spec;
  unsigned threads;
  TwFftwPlan *plan; /* until the caller takes it */
} Request;

static gpointer measure(gpointer data, GError **error) {
  Request *request = data;
  int size = (int)request->spec.size;
  g_autofree TwComplex *in = tw_new(TwComplex, size, error);
  g_autofree TwComplex *out = in ? tw_new(TwComplex, size, error) : NULL;
  if (!out)
    return NULL;

  tw_activity_begin(); /* if the caller gives up, the next timing must still wait for this */
  g_mutex_lock(&planner_mutex);
  fftw.plan_with_nthreads((int)request->threads);
  int sign = request->spec.inverse ? FFTW_BACKWARD : FFTW_FORWARD;
  request->plan = request->spec.input == TW_INPUT_COMPLEX
                      ? fftw.plan_dft_1d(size, in, out, sign, FFTW_MEASURE)
                      : fftw.plan_dft_r2c_1d(size, &in->re, out, FFTW_MEASURE | FFTW_DESTROY_INPUT);
  g_mutex_unlock(&planner_mutex);
  tw_activity_end();
  return request->plan;
}

static void request_free(gpointer data) {
  Request *request = data;
  g_clear_pointer(&request->plan, tw_fftw_plan_free);
  g_free(request);
}

/* Measuring takes seconds and cannot be stopped, so a cancelled one is left to end by itself. */
TwFftwPlan *tw_fftw_plan_new(const TwPlanSpec *spec, unsigned threads, GCancellable *cancellable,
                             GError **error) {
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  Request *request = g_new(Request, 1);
  *request = (Request){.spec = *spec, .threads = threads};
  g_autoptr(TwBackground) background = tw_background_start(measure, request, request_free);
  if (!tw_background_wait(background, cancellable, error))
    return NULL;
  return g_steal_pointer(&request->plan);
}

void tw_fftw_plan_free(TwFftwPlan *plan) {
  g_mutex_lock(&planner_mutex);
  fftw.destroy_plan(plan);
  g_mutex_unlock(&planner_mutex);
}

gboolean tw_fftw_is_aligned(gconstpointer array) {
  return fftw.alignment_of(array) == 0;
}

void tw_fftw_run_complex(const TwFftwPlan *plan, const TwComplex *in, TwComplex *out) {
  fftw.execute_dft(plan, in, out);
}

void tw_fftw_run_real(const TwFftwPlan *plan, float *in, TwComplex *out) {
  fftw.execute_dft_r2c(plan, in, out);
}
