#pragma once

#include "bench/plots/tw-bench-view.h"

/* An entry of the legend, which stands for a device of one machine or for a method. A line is drawn
 * if both its device and its method are shown. */
typedef struct {
  char *id; /* "cuda:0", "recorded cuda:0", "dft" or a kernel's name */
  char *label;
  const TwBenchDevice *device; /* one of these two is NULL */
  const TwBenchMethod *method;
  gboolean is_recorded, is_shown;
} TwBenchKey;

/* The view's TwBenchKeys, devices first. A sweep starts with one line a device, for the last method
 * that it has, and with people's own kernels. The view's `toggled` reverses that for an entry. */
GArray *tw_bench_view_list_keys(const TwBenchView *view);

gboolean tw_bench_keys_show(const GArray *keys, const TwBenchReport *report,
                            const TwContender *contender);
