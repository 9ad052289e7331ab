#pragma once

#include <glib.h>

/* The sizes or batches of a sweep, appended to an array of size_t. */

/* `first`, and its doublings up to `last`. */
void tw_bench_append_doublings(GArray *counts, size_t first, size_t last);

/* The powers of two from 256 to `last`. Between two of them, and always after the first, come the
 * prime next above 5/4 of the lower, and 3/2 of it. */
void tw_bench_append_awkward_sizes(GArray *sizes, size_t last);
