#pragma once

#include "analysis/tw-settings.h"
#include "bench/tw-bench-result.h"

typedef struct {
  char *processor;
  char *system; /* such as "Debian GNU/Linux 12 (bookworm), x86_64" */
  guint64 cores;
  guint64 memory; /* bytes */
} TwMachine;

/* What changes from one case of a report to the next. */
typedef enum {
  TW_SWEEP_NONE,
  TW_SWEEP_SIZE,
  TW_SWEEP_BATCH,
  TW_N_SWEEPS,
} TwSweep;

extern const TwName tw_sweep_names[TW_N_SWEEPS + 1];

/* One benchmark of one workload on one machine. Reference-counted. */
typedef struct {
  TwMachine machine;
  char *program; /* "Twiddle 1.0.0" */
  char *date;    /* ISO 8601, UTC */
  TwWorkload workload;
  TwSweep sweep;
  guint64 threads;
  double overlap; /* percent; this and the next two describe a spectrum */
  TwAverage average;
  char *audio;          /* its name; empty for random data */
  GStrv warnings;       /* about that audio or the command */
  gboolean is_recorded; /* read from a file, not measured just now */
  GPtrArray *results;   /* the results of one case stand together */
} TwBenchReport;

TwBenchReport *tw_bench_report_new(void);
TwBenchReport *tw_bench_report_ref(TwBenchReport *report);
void tw_bench_report_unref(TwBenchReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwBenchReport, tw_bench_report_unref)

/* The same description with no results, for another thread to fill as they arrive. */
TwBenchReport *tw_bench_report_copy_heading(const TwBenchReport *report);

/* The part of a report that makes that sweep, or those bars, of the cases that `pattern` matches;
 * NULL if there is none. A size or batch of 0 matches any. Bars have one case: the last
 * that matches, which in a sweep is the largest. */
TwBenchReport *tw_bench_report_select(const TwBenchReport *report, TwSweep sweep,
                                      const TwBenchCase *pattern);

/* What its cases have in common, with 0 for a size or batch that varies. */
TwBenchCase tw_bench_report_get_pattern(const TwBenchReport *report);

/* Whether it sweeps over sizes that are not all powers of two. */
gboolean tw_bench_report_has_awkward_sizes(const TwBenchReport *report);

static inline TwBenchResult *tw_bench_report_at(const TwBenchReport *report, guint index) {
  return report->results->pdata[index];
}

/* Fills in the machine, the program and the date. */
void tw_bench_report_stamp(TwBenchReport *report);

/* Its first GPU's name, or else the processor's. */
const char *tw_bench_report_get_machine_name(const TwBenchReport *report);

/* The size or the batch, whichever the report sweeps. */
size_t tw_bench_report_position(const TwBenchReport *report, const TwBenchCase *work);

/* The same for people, such as "N = 4096". */
char *tw_bench_report_describe_position(const TwBenchReport *report, const TwBenchCase *work);

/* The name of a device or contender, followed by ", recorded" if the report is. */
char *tw_bench_report_qualify(const TwBenchReport *report, const char *name);

/* The quickest ranked result for a case on the device with that id, or NULL. */
const TwBenchResult *tw_bench_report_find_fastest(const TwBenchReport *report,
                                                  const TwBenchCase *work, const char *device_id,
                                                  gboolean with_transfers);
