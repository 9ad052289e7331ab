#pragma once

#include "bench/tw-bench-report.h"

typedef enum {
  TW_CROSSOVER_NEVER,     /* the CPU is faster throughout */
  TW_CROSSOVER_SOMETIMES, /* the device wins somewhere, but not at the end */
  TW_CROSSOVER_FROM,      /* it wins from some case on */
  TW_CROSSOVER_ALWAYS,
} TwCrossoverKind;

/* How one device fares against our own CPU backend. Each is represented by its fastest right
 * result, in the cases where both have one. The pointers belong to the report. */
typedef struct {
  TwCrossoverKind kind;
  const TwBenchResult *challenger; /* where it takes the lead for good, or else at its best */
  const TwBenchResult *cpu;        /* for the same case */
} TwCrossover;

/* A TwCrossover for each device, peers apart, that has a case in common with the CPU. */
GArray *tw_crossovers_find(const TwBenchReport *report, gboolean with_transfers);

char *tw_crossover_describe(const TwCrossover *crossover, const TwBenchReport *report,
                            gboolean with_transfers);

/* A speed-up, such as "340×", "0.85×" or "0.00083×". */
char *tw_bench_format_ratio(double ratio);
