#include "compute/gpu/tw-gpu-kernel.h"

#include "base/tw-background.h"
#include "compute/gpu/tw-gpu-cache.h"
#include "compute/gpu/tw-gpu-compiler.h"
#include "compute/gpu/tw-gpu-fault.h"
#include "compute/gpu/tw-gpu-resources.h"

enum {
  PLAIN_BLOCK = 256
};

typedef struct {
  TwGpu *gpu;
  char *source;
  char *cache_key;
  TwGpuKernel kernel;
} Build;

size_t tw_gpu_plain_block(const TwGpu *gpu) {
  return (size_t)1 << (g_bit_storage(MIN(gpu->limits.block_items, PLAIN_BLOCK)) - 1);
}

static char *assemble_source(const TwGpuKernelSpec *spec, size_t block_items) {
  GString *source = g_string_new(spec->defines);
  g_string_append_printf(source, "#define BLOCK_ITEMS %zu\n", block_items);
  if (tw_gpu_fault_strikes(TW_GPU_FAULT_COMPILE))
    g_string_append(source, "#error injected fault\n");

  g_autofree char *all_files = g_strconcat("portable complex ", spec->files, NULL);
  g_auto(GStrv) files = g_strsplit(all_files, " ", -1);
  for (char **file = files; *file; file++) {
    g_autofree char *path = g_strdup_printf("/org/twiddle/Twiddle/kernels/%s.cl", *file);
    g_autoptr(GBytes) text = g_resource_lookup_data(tw_gpu_get_resource(), path, 0, NULL);
    g_string_append_printf(source, "#line 1 \"%s.cl\"\n%s", *file,
                           (const char *)g_bytes_get_data(text, NULL));
  }
  return g_string_free(source, FALSE);
}

/* Loading can end the process if the driver compiles then. So such a driver's first kernel goes
 * through the child process, even if it is in the cache. */
static gboolean is_safe_to_load(TwGpu *gpu) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu->mutex);
  return !gpu->compiles_on_load || gpu->has_compiled;
}

static gpointer run_build(gpointer data, GError **error) {
  Build *build = data;
  TwGpu *gpu = build->gpu;
  TwGpuKernel *kernel = &build->kernel;
  g_autofree char *source = g_steal_pointer(&build->source);

  g_autoptr(GBytes) cached = is_safe_to_load(gpu) ? tw_gpu_cache_load(build->cache_key) : NULL;
  if (cached && (kernel->handle = gpu->driver->load(gpu, cached, kernel, NULL)))
    return kernel;

  g_autoptr(GBytes) binary = tw_gpu_compile(gpu, source, kernel, error);
  if (!binary || !(kernel->handle = gpu->driver->load(gpu, binary, kernel, error)))
    return NULL;
  tw_gpu_cache_save(build->cache_key, binary);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&gpu->mutex);
  gpu->has_compiled = TRUE;
  return kernel;
}

static void build_free(gpointer data) {
  Build *build = data;
  g_free(build->cache_key);
  g_free(build);
}

const TwGpuKernel *tw_gpu_kernel_get(TwGpu *gpu, const TwGpuKernelSpec *spec,
                                     GCancellable *cancellable, GError **error) {
  size_t block_items = spec->block_items ?: tw_gpu_plain_block(gpu);
  g_autofree char *source = assemble_source(spec, block_items);
  g_autofree char *everything = g_strconcat(gpu->identity, "\n", source, NULL);
  g_autofree char *cache_key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, everything, -1);
  g_autofree char *key = g_strconcat(cache_key, spec->name, NULL);

  g_mutex_lock(&gpu->kernels_mutex);
  TwBackground *known = g_hash_table_lookup(gpu->kernels, key);
  if (known && tw_background_has_failed(known))
    g_clear_pointer(&known, tw_background_unref);
  if (!known) {
    Build *build = g_new(Build, 1);
    *build = (Build){.gpu = gpu,
                     .source = g_steal_pointer(&source),
                     .cache_key = g_steal_pointer(&cache_key),
                     .kernel = {.name = spec->name,
                                .block_items = block_items,
                                .local_bytes = spec->local_bytes,
                                .handle = NULL}};
    known = tw_background_start(run_build, build, build_free);
    g_hash_table_insert(gpu->kernels, g_steal_pointer(&key), known);
  }
  g_autoptr(TwBackground) background = tw_background_ref(known);
  g_mutex_unlock(&gpu->kernels_mutex);

  return tw_background_wait(background, cancellable, error);
}

const TwGpuKernel *tw_gpu_kernel_get_plain(TwGpu *gpu, const char *files, const char *name,
                                           GCancellable *cancellable, GError **error) {
  return tw_gpu_kernel_get(gpu, &(TwGpuKernelSpec){.files = files, .name = name}, cancellable,
                           error);
}
