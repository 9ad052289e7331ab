/* The child takes the source on standard input. On standard output it gives the binary, or the
 * message of an ordinary failure. */

#include "compute/gpu/tw-gpu-compiler.h"

#include "base/tw-error.h"
#include "base/tw-memory.h"
#include "compute/gpu/tw-gpu-fault.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define FLAG "--compile-kernel"

enum {
  ARG_FLAG = 1,
  ARG_DEVICE,
  ARG_NAME,
  ARG_BLOCK_ITEMS,
  N_ARGS
};

enum {
  EXIT_WITH_MESSAGE = 77,
  MAX_LAST_WORDS = 200
};

static gboolean can_start_child;

static GBytes *compile_as_child(char **argv, GError **error) {
  TwDevice *device = tw_device_find(argv[ARG_DEVICE], error);
  g_autofree char *source = NULL;
  if (!device || !device->state || !tw_device_open(device, error) ||
      !g_file_get_contents("/dev/stdin", &source, NULL, error))
    return NULL;
  if (tw_gpu_fault_strikes(TW_GPU_FAULT_DEATH)) {
    g_printerr("injected fault\n");
    _exit(EXIT_FAILURE);
  }
  TwGpu *gpu = device->state;
  TwGpuKernel kernel = {.name = argv[ARG_NAME],
                        .block_items = g_ascii_strtoull(argv[ARG_BLOCK_ITEMS], NULL, 10)};
  g_autoptr(GBytes) binary = gpu->driver->compile(gpu, source, error);
  /* The parent will load it again, which needs more disk space; so a second load tries that. */
  for (int i = 0; binary && i < (gpu->compiles_on_load ? 2 : 1); i++)
    if (!gpu->driver->load(gpu, binary, &kernel, error))
      return NULL;
  return g_steal_pointer(&binary);
}

void tw_gpu_compiler_init(int argc, char **argv) {
  can_start_child = TRUE;
  if (argc != N_ARGS || !g_str_equal(argv[ARG_FLAG], FLAG))
    return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  FILE *answer = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO); /* for what the driver prints */
  GError *error = NULL;
  GBytes *binary = compile_as_child(argv, &error);
  if (binary)
    fwrite(g_bytes_get_data(binary, NULL), 1, g_bytes_get_size(binary), answer);
  else if (error)
    fputs(error->message, answer);
  _exit(fclose(answer) != 0 ? EXIT_FAILURE : binary ? EXIT_SUCCESS : EXIT_WITH_MESSAGE);
}

static char *to_text(GBytes *bytes) {
  return g_strstrip(
      g_utf8_make_valid(g_bytes_get_data(bytes, NULL) ?: "", (gssize)g_bytes_get_size(bytes)));
}

static void explain_death(const TwGpu *gpu, GSubprocess *child, GBytes *log, GError **error) {
  g_autofree char *text = to_text(log);
  g_debug("%s", text);
  const char *line = g_subprocess_get_if_signaled(child)
                         ? g_strsignal(g_subprocess_get_term_sig(child))
                         : strrchr(text, '\n') ?: text;
  g_autofree char *words = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_LAST_WORDS));
  g_autofree char *limit = tw_memory_format_limit();
  if (limit) {
    /* Translators: a device's name, its id, the driver's words, and an amount of memory. */
    g_set_error(error, TW_ERROR, TW_ERROR_DEVICE,
                _("The driver of %s (%s) stopped while it compiled a kernel: %s. Raise the memory "
                  "limit of %s with “ulimit -v”, or choose another backend."),
                gpu->device->name, gpu->device->id, g_strstrip(words), limit);
    return;
  }
  g_autofree char *cache = g_filename_display_name(g_get_user_cache_dir());
  /* Translators: a device's name, its id such as "opencl:0", the driver's words, and a folder. */
  g_set_error(error, TW_ERROR, TW_ERROR_DEVICE,
              _("The driver of %s (%s) stopped while it compiled a kernel: %s. Check that there is "
                "room in “%s”, or choose another backend."),
              gpu->device->name, gpu->device->id, g_strstrip(words), cache);
}

/* The input is a file in memory. A pipe would raise SIGPIPE if the child died early. */
static GSubprocess *start_child(const TwGpu *gpu, const char *source, const TwGpuKernel *kernel,
                                GError **error) {
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  int input = memfd_create("kernel", MFD_CLOEXEC);
  g_subprocess_launcher_take_stdin_fd(launcher, input);
  if (pwrite(input, source, strlen(source), 0) != (ssize_t)strlen(source)) {
    tw_gpu_fail(gpu, g_strerror(errno), error);
    return NULL;
  }
  g_autofree char *block_items = g_strdup_printf("%zu", kernel->block_items);
  return g_subprocess_launcher_spawn(launcher, error, "/proc/self/exe", FLAG, gpu->device->id,
                                     kernel->name, block_items, NULL);
}

GBytes *tw_gpu_compile(TwGpu *gpu, const char *source, const TwGpuKernel *kernel, GError **error) {
  if (!can_start_child || !gpu->driver->may_die_compiling)
    return gpu->driver->compile(gpu, source, error);
  g_autoptr(GSubprocess) child = start_child(gpu, source, kernel, error);
  g_autoptr(GBytes) answer = NULL, log = NULL;
  if (!child || !g_subprocess_communicate(child, NULL, NULL, &answer, &log, error))
    return NULL;
  gboolean has_answer = g_subprocess_get_if_exited(child) && g_bytes_get_size(answer) > 0;
  if (has_answer && g_subprocess_get_successful(child))
    return g_steal_pointer(&answer);
  if (has_answer && g_subprocess_get_exit_status(child) == EXIT_WITH_MESSAGE) {
    g_autofree char *message = to_text(answer);
    g_set_error(error, TW_ERROR, TW_ERROR_DEVICE, "%s", message);
  } else {
    explain_death(gpu, child, log, error);
  }
  return NULL;
}
