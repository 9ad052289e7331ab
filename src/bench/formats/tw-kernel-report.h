#pragma once

#include "bench/kernel/tw-kernel-result.h"

/* What `twiddle-cli kernel` found. */
typedef struct {
  const TwKernelFile *file;
  const TwDevice *device;
  GPtrArray *results; /* TwKernelResult */
  GStrv warnings;     /* may be NULL */
} TwKernelReport;

GBytes *tw_kernel_report_to_json(const TwKernelReport *report);

/* For people: a row a size, then each fault with a line of characters for its bins. */
GBytes *tw_kernel_report_to_text(const TwKernelReport *report);
