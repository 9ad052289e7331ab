#pragma once

#include "bench/tw-bench-device.h"
#include "compute/tw-plan.h"

/* The mark of a method's points in a sweep. */
typedef enum {
  TW_MARK_CIRCLE,
  TW_MARK_TRIANGLE,
  TW_MARK_DIAMOND,
  TW_MARK_STAR,
  TW_MARK_SQUARE,
} TwBenchMark;

/* A way to do the work, which the benchmark tries on each device. */
typedef struct TwBenchMethod TwBenchMethod;
struct TwBenchMethod {
  const char *id;     /* in --algorithms, the "use-…" actions and saved files; never changes */
  const char *label;  /* marked with N_(), or a kernel's file name */
  const char *source; /* the file of its GPU kernel, in compute/gpu/kernels */
  gboolean is_kernel; /* a person's own, which has no `plan` */
  TwBenchMark mark;
  TwAlgorithm algorithm; /* whose sizes, tolerance and count of operations apply */

  /* `spec` describes the work, and names that algorithm. A failure skips the case, with its
   * message as the reason. */
  TwPlan *(*plan)(TwDevice *device, const TwPlanSpec *spec, GCancellable *cancellable,
                  GError **error);
};

/* Every method, in the order shown, ended by an empty row. */
extern const TwBenchMethod tw_bench_methods[];

/* By id, ignoring case and outer spaces. Fails with TW_ERROR_USAGE, listing the ids. */
const TwBenchMethod *tw_bench_method_parse(const char *text, GError **error);

/* The method that the analysis uses for that algorithm. */
const TwBenchMethod *tw_bench_method_for_algorithm(TwAlgorithm algorithm);

/* The method that stands for a person's kernel of that name. It lasts as long as the program. */
const TwBenchMethod *tw_bench_method_for_kernel(const char *name);
#define TW_BENCH_KERNEL_ID "kernel"

const char *tw_bench_method_get_label(const TwBenchMethod *method);

/* A method on a device. A peer has one way of working, which counts as "tuned". */
typedef struct {
  TwBenchDevice *device;
  const TwBenchMethod *method;
} TwContender;

gboolean tw_contender_equal(const TwContender *a, const TwContender *b);

/* Such as "Radix-2 on CUDA", or "FFTW". */
char *tw_contender_describe(const TwContender *contender);

/* Its device must be one of this machine's. The algorithm in `spec` is ignored. */
TwPlan *tw_contender_plan(const TwContender *contender, const TwPlanSpec *spec,
                          GCancellable *cancellable, GError **error);
