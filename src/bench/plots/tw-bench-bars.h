#pragma once

#include "bench/plots/tw-bench-style.h"

/* A row for each result of the view, whose reports have one case each. */
void tw_bench_draw_bars(TwBenchLayout *layout);
