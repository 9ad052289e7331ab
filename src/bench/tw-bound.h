#pragma once

#include "bench/tw-bench-result.h"

/* What a result's time goes on, from its counts and its device's measured limits. */

typedef enum {
  TW_BOUND_LAUNCH,
  TW_BOUND_MEMORY,
  TW_BOUND_ARITHMETIC,
  TW_BOUND_TRANSFER,
  TW_BOUND_LATENCY, /* no limit is near */
  TW_BOUND_UNKNOWN, /* the result is not ranked, or has no limits */
} TwBound;

extern const TwName tw_bound_names[TW_BOUND_UNKNOWN + 1];

/* The bytes that the compute must read and write, at the least. */
double tw_bound_count_bytes(const TwBenchResult *result);

/* The part of the time that this limit accounts for: of the total for transfers, and otherwise of
 * the compute. Work that stays in a cache can have a memory share above 1. */
double tw_bound_share(const TwBenchResult *result, TwBound bound);

TwBound tw_bound_find(const TwBenchResult *result, gboolean with_transfers);

/* One sentence; NULL if the bound is unknown. */
char *tw_bound_explain(const TwBenchResult *result, gboolean with_transfers);

/* The launches, passes and shares, such as "1 launch · 1 pass over memory · …"; may be empty. */
char *tw_bound_describe_counts(const TwBenchResult *result);
