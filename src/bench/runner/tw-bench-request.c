#include "bench/runner/tw-bench-request.h"

#include "base/tw-clock.h"
#include "base/tw-error.h"

#include <glib/gi18n.h>

TwBenchRequest *tw_bench_request_new(void) {
  TwBenchRequest request = {
      .sizes = g_array_new(FALSE, FALSE, sizeof(size_t)),
      .batches = g_array_new(FALSE, FALSE, sizeof(size_t)),
      .methods = g_ptr_array_new(),
      .kernels = g_ptr_array_new_with_free_func((GDestroyNotify)tw_kernel_file_unref),
      .devices = tw_bench_devices_new(),
      .overlap = tw_default_settings.overlap,
      .repeats = 15,
      .budget = 1,
      .clock = tw_clock_now,
  };
  for (const TwBenchMethod *method = tw_bench_methods; method->id; method++)
    g_ptr_array_add(request.methods, (gpointer)method);
  return g_memdup2(&request, sizeof request);
}

void tw_bench_request_free(TwBenchRequest *request) {
  g_array_unref(request->sizes);
  g_array_unref(request->batches);
  g_ptr_array_unref(request->methods);
  g_ptr_array_unref(request->kernels);
  g_ptr_array_unref(request->devices);
  g_clear_pointer(&request->source, tw_source_unref);
  g_free(request);
}

void tw_bench_request_use_only(TwBenchRequest *request, const TwBenchMethod *method) {
  g_ptr_array_set_size(request->methods, 0);
  g_ptr_array_add(request->methods, (gpointer)method);
}

static gboolean speaks(const TwBenchDevice *device, const TwKernelFile *file) {
  return g_str_equal(device->backend, tw_backend_get_name(file->backend));
}

gboolean tw_bench_request_check_kernel(const TwBenchRequest *request, const TwKernelFile *file,
                                       GError **error) {
  if (tw_workload_has_frames(request->workload))
    return tw_fail(error, TW_ERROR_USAGE,
                   _("A kernel of your own does one transform or a batch. Choose that work."));
  for (guint i = 0; i < request->devices->len; i++)
    if (speaks(request->devices->pdata[i], file))
      return TRUE;
  return tw_fail(error, TW_ERROR_USAGE,
                 _("“%s” runs only on %s, and no such device is among those chosen."), file->name,
                 tw_backend_get_label(file->backend));
}

GArray *tw_bench_request_list_contenders(const TwBenchRequest *request) {
  GArray *contenders = g_array_new(FALSE, FALSE, sizeof(TwContender));
  for (guint i = 0; i < request->devices->len; i++) {
    TwContender contender = {.device = request->devices->pdata[i]};
    if (contender.device->is_peer) {
      contender.method = tw_bench_method_for_algorithm(TW_ALGORITHM_TUNED);
      g_array_append_val(contenders, contender);
      continue;
    }
    for (guint j = 0; j < request->methods->len; j++) {
      contender.method = request->methods->pdata[j];
      g_array_append_val(contenders, contender);
    }
    for (guint j = 0; j < request->kernels->len; j++) {
      const TwKernelFile *file = request->kernels->pdata[j];
      contender.method = tw_bench_method_for_kernel(file->name);
      if (speaks(contender.device, file))
        g_array_append_val(contenders, contender);
    }
  }
  return contenders;
}

TwBenchTaskSpec tw_bench_describe_task(const TwBenchRequest *request, size_t size, size_t batch) {
  TwReduction power =
      request->average == TW_AVERAGE_MAX ? TW_REDUCTION_POWER_MAX : TW_REDUCTION_POWER_SUM;
  TwSettings framing = {.size = size, .overlap = request->overlap};
  gboolean is_spectrum = tw_workload_has_frames(request->workload);
  return (TwBenchTaskSpec){
      .work = {.workload = is_spectrum ? TW_WORKLOAD_SPECTRUM : request->workload,
               .size = size,
               .batch = batch},
      .spec = {.size = size,
               .input = is_spectrum ? TW_INPUT_REAL_FRAMES : TW_INPUT_COMPLEX,
               .reduction = is_spectrum ? power : TW_REDUCTION_NONE,
               .window = tw_default_settings.window},
      .hop = is_spectrum ? tw_settings_get_hop(&framing) : size,
  };
}
