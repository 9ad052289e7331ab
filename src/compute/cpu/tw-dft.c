#include "compute/cpu/tw-slices.h"
#include "compute/cpu/tw-textbook.h"

typedef struct {
  const TwTextbook *plan;
  const TwComplex *in;
  TwComplex *out;
} Job;

static void sum_bins(size_t first, size_t end, gpointer data) {
  const Job *job = data;
  size_t size = job->plan->size;
  for (size_t k = first; k < end; k++) {
    double re = 0, im = 0;
    for (size_t n = 0, angle = 0; n < size; n++) {
      TwComplex x = job->in[n], w = job->plan->twiddles[angle];
      re += x.re * w.re - x.im * w.im;
      im += x.re * w.im + x.im * w.re;
      angle += angle + k < size ? k : k - size;
    }
    job->out[k] = (TwComplex){re * job->plan->scale, im * job->plan->scale};
  }
}

static void transform(const TwKernel *kernel, const TwComplex *in, TwComplex *out, gpointer scratch,
                      const TwRun *run) {
  Job job = {(const TwTextbook *)kernel, in, out};
  tw_slices_run(run, job.plan->size, tw_slice_length(job.plan->size), sum_bins, &job);
}

TwKernel *tw_dft_new(const TwPlanSpec *spec, const TwRun *run, GError **error) {
  return tw_textbook_new(&(TwKernel){.transform = transform}, spec, spec->size, run, error);
}
