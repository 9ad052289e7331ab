#include "compute/cuda/tw-nvrtc.h"

#include "compute/cuda/tw-cuda-api.h"

typedef int (*SizeGetter)(gpointer program, size_t *size);
typedef int (*TextGetter)(gpointer program, char *text);

int tw_nvrtc_target(int capability) {
  int n_known = 0, target = 0;
  tw_nvrtc.nvrtcGetNumSupportedArchs(&n_known);
  g_autofree int *known = g_new0(int, n_known);
  tw_nvrtc.nvrtcGetSupportedArchs(known);
  for (int i = 0; i < n_known; i++)
    if (known[i] <= capability)
      target = MAX(target, known[i]);
  return target;
}

/* What is fetched ends with an extra zero, so it can be read as text. */
static GBytes *fetch(gpointer program, SizeGetter get_size, TextGetter get_text) {
  size_t size = 0;
  get_size(program, &size);
  char *text = g_malloc0(size + 1);
  get_text(program, text);
  return g_bytes_new_take(text, size + 1);
}

GBytes *tw_nvrtc_compile(const TwGpu *gpu, int capability, const char *source, GError **error) {
  int target = tw_nvrtc_target(capability);
  g_autofree char *architecture =
      g_strdup_printf("--gpu-architecture=%s_%d", target == capability ? "sm" : "compute", target);
  const char *options[] = {architecture};
  gpointer program = NULL;
  GBytes *binary = NULL;
  if (tw_nvrtc.nvrtcCreateProgram(&program, source, "twiddle.cu", 0, NULL, NULL) != 0 ||
      tw_nvrtc.nvrtcCompileProgram(program, G_N_ELEMENTS(options), options) != 0) {
    g_autoptr(GBytes) log =
        fetch(program, tw_nvrtc.nvrtcGetProgramLogSize, tw_nvrtc.nvrtcGetProgramLog);
    tw_gpu_fail_compile(gpu, g_bytes_get_data(log, NULL), error);
  } else if (target == capability) {
    binary = fetch(program, tw_nvrtc.nvrtcGetCUBINSize, tw_nvrtc.nvrtcGetCUBIN);
  } else {
    binary = fetch(program, tw_nvrtc.nvrtcGetPTXSize, tw_nvrtc.nvrtcGetPTX);
  }
  tw_nvrtc.nvrtcDestroyProgram(&program);
  return binary;
}
