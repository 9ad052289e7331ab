#pragma once

#include "bench/plots/tw-bench-style.h"

/* Each contender's rate against its operations for each byte, under its device's limits. Below
 * that, what bounds each. */
void tw_bench_draw_roofline(TwBenchLayout *layout);
