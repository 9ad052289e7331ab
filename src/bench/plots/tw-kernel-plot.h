#pragma once

#include "bench/kernel/tw-kernel-result.h"
#include "bench/plots/tw-bench-style.h"

/* One size's verdict and message, and the picture of its bins if it has any wrong ones. */
void tw_kernel_draw_result(TwBenchLayout *layout, const char *subject,
                           const TwKernelResult *result);

/* The same for each TwKernelResult of a GPtrArray: a TwDrawFunc, and the height that it needs. */
void tw_kernel_results_draw(cairo_t *cr, const TwTheme *theme, TwRect bounds, gpointer results);
double tw_kernel_results_measure(const TwTheme *theme, double width, gpointer results);
