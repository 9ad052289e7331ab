#include "bench/kernel/tw-kernel-result.h"

#include <glib/gi18n.h>
#include <math.h>

const TwName tw_verdict_names[TW_N_VERDICTS + 1] = {
    /* Translators: verdicts on a GPU kernel. This one means correct. */
    {"right", N_("Correct")},     {"wrong", N_("Wrong")},
    {"unstable", N_("Unstable")}, {"crashed", N_("Crashed")},
    {"timeout", N_("Timed out")}, {"no-compile", N_("Does not compile")},
};

const TwName tw_diagnosis_names[TW_DIAGNOSIS_NONE + 1] = {
    /* Translators: what is wrong with a kernel's result, as in “Wrong: conjugated”. */
    {"conjugated", N_("conjugated")},
    {"bit-reversed", N_("bit-reversed")},
    {"digit-reversed", N_("digit-reversed")},
    {"permuted", N_("out of order")},
    {"scaled", N_("scaled")},
    {"incomplete", N_("outputs never written")},
    {"first-only", N_("right only for the first transform")},
    {"one-block", N_("right only up to one block’s size")},
    {"race", N_("a race between threads")},
    {"reads-output", N_("reads its output before writing it")},
    {"out-of-bounds", N_("writes outside its buffers")},
    {"not-finite", N_("not a number")},
    {"drift", N_("error that grows with N")},
    {"imprecise", N_("imprecise")},
    {"bad-launch", N_("cannot be launched")},
};

const TwName tw_bin_state_names[TW_N_BIN_STATES + 1] = {
    {"right", N_("Correct")},
    {"wrong", N_("Wrong")},
    {"varying", N_("Differs between runs")},
    {"unwritten", N_("Never written")},
};

TwKernelResult *tw_kernel_result_new(size_t size) {
  TwKernelResult *result = g_new0(TwKernelResult, 1);
  result->size = size;
  result->diagnosis = TW_DIAGNOSIS_NONE;
  result->error = NAN;
  return result;
}

void tw_kernel_result_judge(TwKernelResult *result, TwVerdict verdict, TwDiagnosis diagnosis) {
  result->verdict = verdict;
  result->diagnosis = diagnosis;
  *result->message = '\0';
}

void tw_kernel_result_say(TwKernelResult *result, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (*result->message && *sentence != '\n')
    g_strlcat(result->message, " ", sizeof result->message);
  g_strlcat(result->message, sentence, sizeof result->message);
  const char *end = NULL;
  g_utf8_validate(result->message, -1, &end);
  result->message[end - result->message] = '\0';
}

char *tw_kernel_describe_verdict(TwVerdict verdict, TwDiagnosis diagnosis) {
  const char *label = _(tw_verdict_names[verdict].label);
  return diagnosis == TW_DIAGNOSIS_NONE
             ? g_strdup(label)
             : g_strdup_printf("%s: %s", label, _(tw_diagnosis_names[diagnosis].label));
}

/* Ten times what a careful FFT in floats gives, with room for fast sines. A plain sum of N terms,
 * as in a direct DFT, gathers error as √N. */
double tw_kernel_tolerance(size_t size) {
  return MAX(5e-6, 6e-8 * sqrt((double)size));
}
