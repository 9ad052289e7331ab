#include "compute/gpu/tw-gpu-fault.h"

#include "base/tw-names.h"
#include "base/tw-number.h"

#include <stdatomic.h>

#define VARIABLE "TWIDDLE_GPU_FAULT"

static _Atomic TwGpuFault injected;
static _Atomic gint64 n_to_spare;

static gpointer read_variable(gpointer unused) {
  static const TwName names[] = {{.name = "none"},   {.name = "compile"}, {.name = "lost"},
                                 {.name = "memory"}, {.name = "death"},   {0}};
  g_auto(GStrv) parts = g_strsplit(g_getenv(VARIABLE) ?: "", ":", 2);
  if (!parts[0])
    return NULL;

  g_autoptr(GError) error = NULL;
  gint64 n_spared = 0;
  int fault = tw_names_parse(names, parts[0], VARIABLE, &error);
  if (fault < 0 ||
      (parts[1] && !tw_number_parse_integer(parts[1], VARIABLE, 0, G_MAXINT, &n_spared, &error))) {
    g_warning("%s", error->message);
    return NULL;
  }
  n_to_spare = n_spared;
  injected = fault;
  return NULL;
}

static void read_variable_once(void) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, read_variable, NULL);
}

void tw_gpu_fault_inject(TwGpuFault fault, gint64 n_spared) {
  read_variable_once();
  n_to_spare = n_spared;
  injected = fault;
}

gboolean tw_gpu_fault_strikes(TwGpuFault fault) {
  read_variable_once();
  return injected == fault && atomic_fetch_sub(&n_to_spare, 1) <= 0;
}
