#pragma once

#include <glib.h>

/* Faults on demand, so that tests can see how the program takes them. */
typedef enum {
  TW_GPU_FAULT_NONE,
  TW_GPU_FAULT_COMPILE, /* strikes when a kernel is asked for */
  TW_GPU_FAULT_LOST,    /* strikes at a launch */
  TW_GPU_FAULT_MEMORY,  /* strikes when a task reserves its buffers */
  TW_GPU_FAULT_DEATH,   /* strikes in the child process that compiles */
} TwGpuFault;

/* The fault lets `n_spared` chances go by, and then strikes at each one. Until this is called, the
 * fault is that of TWIDDLE_GPU_FAULT, such as "compile" or "lost:3". */
void tw_gpu_fault_inject(TwGpuFault fault, gint64 n_spared);

gboolean tw_gpu_fault_strikes(TwGpuFault fault);
