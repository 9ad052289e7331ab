/* A plain copy on the device of a transform's data: the least time that any transform can take. */

#include "base/tw-error.h"
#include "compute/cuda/tw-cuda.h"
#include "compute/gpu/tw-gpu-plan.h"

#include <glib/gi18n.h>

static void copy(TwGpuMethod *method, TwGpuQueue *queue, size_t batch, gboolean inverse) {
  if (!tw_gpu_queue_begin_compute(queue))
    return;
  int status =
      tw_cuda_enter(method->gpu)
          ?: tw_cuda.cuMemcpyDtoDAsync_v2(queue->spare, queue->data, batch * method->work_bytes,
                                          tw_cuda_stream_of(queue));
  tw_cuda_check(method->gpu, status, &queue->error);
  tw_gpu_queue_swap(queue);
}

static gpointer plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error) {
  if (spec->input != TW_INPUT_COMPLEX) {
    g_set_error(error, TW_ERROR, TW_ERROR_USAGE,
                _("A copy stands in for transforms only. Time a batch to compare with it."));
    return NULL;
  }
  TwGpuMethod *method = tw_gpu_method_alloc(sizeof *method, device->state, spec);
  method->transform = copy;
  return tw_gpu_plan_new(method, spec, cancellable, error);
}

const TwBackend tw_copy_backend = {
    .name = "copy",
    .label = N_("Device copy"),
    .is_peer = TRUE,
    .probe = tw_cuda_probe_peer,
    .open = tw_cuda_open_peer,
    .plan = plan,
    .transform = tw_gpu_transform,
    .free_plan = tw_gpu_free_plan,
};
