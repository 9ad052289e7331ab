#include "compute/gpu/tw-gpu-plan.h"

#include "compute/gpu/tw-gpu-window.h"

typedef struct {
  const TwPlan *plan;
  const TwComplex *in;
  TwComplex *out;
  size_t batch, task_batch;
} Transforms;

TwGpuPlan *tw_gpu_plan_new(TwGpuMethod *method, const TwPlanSpec *spec, GCancellable *cancellable,
                           GError **error) {
  if (!method)
    return NULL;
  TwGpu *gpu = method->gpu;
  TwGpuPlan *plan = g_new0(TwGpuPlan, 1);
  plan->method = method;
  if (spec->input == TW_INPUT_COMPLEX)
    return plan;

  TwGpuKernelSpec combine = {.files = "pairs combine",
                             .name = "combine_rows",
                             .local_bytes = tw_gpu_plain_block(gpu) * sizeof(float)};
  if ((plan->combine = tw_gpu_kernel_get(gpu, &combine, cancellable, error)) &&
      (plan->window = tw_gpu_window_new(gpu, &spec->window, spec->window_length, 2 * spec->size,
                                        cancellable, error)))
    return plan;
  tw_gpu_free_plan(plan);
  return NULL;
}

gpointer tw_gpu_plan(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                     GError **error) {
  TwGpuMethod *method = tw_gpu_method_get(device->state, spec, cancellable, error);
  return tw_gpu_plan_new(method, spec, cancellable, error);
}

void tw_gpu_free_plan(gpointer state) {
  TwGpuPlan *plan = state;
  tw_gpu_free_buffer(plan->method->gpu, plan->window);
  tw_gpu_method_unref(plan->method);
  g_free(plan);
}

static void transform_task(TwGpuQueue *queue, size_t task, gpointer data) {
  const Transforms *job = data;
  TwGpuMethod *method = ((TwGpuPlan *)job->plan->state)->method;
  size_t first = task * job->task_batch, batch = MIN(job->batch - first, job->task_batch);
  size_t bytes = batch * method->size * sizeof(TwComplex);

  tw_gpu_queue_reserve(queue, batch * method->work_bytes);
  tw_gpu_queue_upload(queue, queue->data, job->in + first * method->size, bytes);
  method->transform(method, queue, batch, job->plan->spec.inverse);
  tw_gpu_queue_download(queue, 0, job->out + first * method->size, bytes);
}

gboolean tw_gpu_transform(const TwPlan *plan, const TwComplex *in, TwComplex *out, size_t batch,
                          const TwRun *run, GError **error) {
  const TwGpuMethod *method = ((TwGpuPlan *)plan->state)->method;
  size_t task_batch = tw_gpu_work_limit(method->gpu, run, FALSE) / method->work_bytes;
  if (!run->timing)
    task_batch = MIN(task_batch, TW_GPU_PINNED_BYTES / sizeof(TwComplex) / method->size);
  task_batch = CLAMP(task_batch, 1, batch);
  return tw_gpu_run_tasks(
      method->gpu, run, tw_divide_up(batch, task_batch), task_batch * method->work_bytes,
      transform_task,
      &(Transforms){.plan = plan, .in = in, .out = out, .batch = batch, .task_batch = task_batch},
      error);
}
