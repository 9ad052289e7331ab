#pragma once

#include "bench/plots/tw-bench-style.h"

/* A line for each contender of the view, over the size or the batch. */
void tw_bench_draw_sweep(TwBenchLayout *layout);
