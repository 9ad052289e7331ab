#pragma once

#include "base/tw-names.h"
#include "bench/kernel/tw-kernel-shape.h"
#include "bench/runner/tw-bench-runs.h"

#define TW_KERNEL_MAX_CELLS 4096
#define TW_KERNEL_MAX_MESSAGE 4096

typedef enum {
  TW_VERDICT_RIGHT,
  TW_VERDICT_WRONG,
  TW_VERDICT_UNSTABLE,
  TW_VERDICT_CRASHED,
  TW_VERDICT_TIMEOUT,
  TW_VERDICT_NO_COMPILE,
  TW_N_VERDICTS,
} TwVerdict;

typedef enum {
  TW_DIAGNOSIS_CONJUGATED,
  TW_DIAGNOSIS_BIT_REVERSED,
  TW_DIAGNOSIS_DIGIT_REVERSED,
  TW_DIAGNOSIS_PERMUTED,
  TW_DIAGNOSIS_SCALED,
  TW_DIAGNOSIS_INCOMPLETE,
  TW_DIAGNOSIS_FIRST_ONLY,
  TW_DIAGNOSIS_ONE_BLOCK,
  TW_DIAGNOSIS_RACE,
  TW_DIAGNOSIS_READS_OUTPUT,
  TW_DIAGNOSIS_OUT_OF_BOUNDS,
  TW_DIAGNOSIS_NOT_FINITE,
  TW_DIAGNOSIS_DRIFT,
  TW_DIAGNOSIS_IMPRECISE,
  TW_DIAGNOSIS_BAD_LAUNCH,
  TW_DIAGNOSIS_NONE,
} TwDiagnosis;

typedef enum {
  TW_BIN_RIGHT,
  TW_BIN_WRONG,
  TW_BIN_VARYING,
  TW_BIN_UNWRITTEN,
  TW_N_BIN_STATES,
} TwBinState;

extern const TwName tw_verdict_names[TW_N_VERDICTS + 1];
extern const TwName tw_diagnosis_names[TW_DIAGNOSIS_NONE + 1];
extern const TwName tw_bin_state_names[TW_N_BIN_STATES + 1];

/* One bin in the picture of a wrong transform, or the worst of several neighbours. */
typedef struct {
  TwBinState state;
  guint32 bin;
  gint32 holds; /* the bin whose right value it has, or −1 */
  float error;  /* over the RMS of the right bins */
} TwKernelCell;

/* What became of one size. It holds no pointer, because it is sent between processes. */
typedef struct {
  size_t size;
  size_t batch; /* of the last call */
  TwKernelShape shape;
  TwVerdict verdict;
  TwDiagnosis diagnosis;
  double error; /* relative L2, against double precision; NAN if there is no figure */

  double compile, warm_up;
  TwBenchTimes times; /* with no runs unless the verdict is right */

  size_t shown_transform; /* the worst, which the cells show */
  guint n_cells;          /* 0 if the kernel gave no output */
  TwKernelCell cells[TW_KERNEL_MAX_CELLS];
  gboolean writes_before, writes_after; /* its buffers */
  char message[TW_KERNEL_MAX_MESSAGE];
} TwKernelResult;

/* Free it with g_free(). */
TwKernelResult *tw_kernel_result_new(size_t size);

/* Sets the verdict and the diagnosis, and empties the message. */
void tw_kernel_result_judge(TwKernelResult *result, TwVerdict verdict, TwDiagnosis diagnosis);

/* Adds a sentence to the message, as far as there is room. */
void tw_kernel_result_say(TwKernelResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Such as "Wrong: conjugated". */
char *tw_kernel_describe_verdict(TwVerdict verdict, TwDiagnosis diagnosis);

/* The largest relative error that counts as right. */
double tw_kernel_tolerance(size_t size);
