#include "learn/tw-exercise.h"

#include "base/tw-error.h"
#include "base/tw-number.h"
#include "learn/tw-sketch.h"

#include <glib/gi18n.h>

#define LARGEST_ANSWER 1e6

char *tw_problem_format(const TwProblem *problem, const char *text) {
  GString *formatted = g_string_new(_(text));
  for (int i = 0; i <= TW_PROBLEM_NUMBERS; i++) {
    double value = i ? problem->numbers[i - 1] : problem->answer;
    g_autofree char *number = tw_text_format("%.10g", round(1000 * value) / 1000 + 0.0);
    g_string_replace(formatted, (char[]){'$', '0' + i, '\0'}, number, 0);
  }
  return g_string_free(formatted, FALSE);
}

gboolean tw_answer_parse(const char *text, double *value, GError **error) {
  g_autoptr(GRegex) form = g_regex_new(
      "^([^/\\pL°]*\\d[.,]?)\\s*(?:/([^/\\pL°]*\\d))?\\s*(°|\\p{Latin}*)\\s*$", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(form, text, 0, &match))
    return tw_fail(error, TW_ERROR_USAGE, _("Type one number, such as −0.25 or 7/3."));
  g_autofree char *over = g_match_info_fetch(match, 1);
  g_autofree char *under = g_match_info_fetch(match, 2);
  g_autofree char *unit = g_match_info_fetch(match, 3);
  double divisor = 1;
  if (!tw_number_parse(over, _("Your answer"), -LARGEST_ANSWER, LARGEST_ANSWER, value, error) ||
      (*under && !tw_number_parse(under, _("Your answer"), 1, LARGEST_ANSWER, &divisor, error)))
    return FALSE;
  *value *= (g_ascii_strcasecmp(unit, "kHz") == 0 ? 1000 : 1) / divisor;
  return TRUE;
}

double tw_exercise_read_sketch(const TwSceneContext *context, const TwProblem *problem) {
  return ((const TwSketch *)context->model)->reading;
}

static size_t count_given(const TwProblem *problem) {
  size_t count = 0;
  while (count < TW_PROBLEM_SETTINGS && problem->given[count].control)
    count++;
  return count;
}

TwSceneResult *tw_problem_compute(const TwScene *scene, const TwProblem *problem, double value,
                                  GCancellable *cancellable, GError **error) {
  TwSetting settings[TW_PROBLEM_SETTINGS + 1];
  size_t count = count_given(problem);
  memcpy(settings, problem->given, sizeof problem->given);
  if (scene->exercise->control)
    settings[count++] = (TwSetting){.control = scene->exercise->control, .value = value};
  return tw_scene_result_compute_with(scene, NULL, settings, count, cancellable, error);
}

static TwVerdict judge_state(const TwSceneResult *result, const TwProblem *problem) {
  for (size_t i = 0; i < count_given(problem); i++) {
    const TwControl *control = tw_controls_find(result->scene->controls, problem->given[i].control);
    if (fabs(tw_control_get_in(control, &result->context) - problem->given[i].value) > 1e-6)
      return TW_VERDICT_NOT_AS_GIVEN;
  }
  return result->scene->exercise->is_met(&result->context, problem) ? TW_VERDICT_RIGHT
                                                                    : TW_VERDICT_USUAL_MISTAKE;
}

static gboolean is_near(const TwExercise *exercise, double typed, double value) {
  double miss = exercise->period ? remainder(typed - value, exercise->period) : typed - value;
  return fabs(miss) <= exercise->tolerance;
}

static TwVerdict judge_number(const TwSceneResult *result, const TwProblem *problem, double typed) {
  const TwExercise *exercise = result->scene->exercise;
  if (is_near(exercise, typed, exercise->measure(&result->context, problem)))
    return TW_VERDICT_RIGHT;
  return is_near(exercise, typed, problem->mistake) ? TW_VERDICT_USUAL_MISTAKE : TW_VERDICT_WRONG;
}

gboolean tw_problem_check(const TwScene *scene, const TwProblem *problem, gconstpointer state,
                          double typed, TwVerdict *verdict, GError **error) {
  gboolean is_prediction = !scene->exercise->control;
  g_autoptr(TwSceneResult) result = is_prediction
                                        ? tw_problem_compute(scene, problem, 0, NULL, error)
                                        : tw_scene_result_new(scene, state, NULL, NULL);
  if (!result || (!is_prediction && !tw_scene_result_compute(result, NULL, error)))
    return FALSE;
  *verdict = is_prediction ? judge_number(result, problem, typed) : judge_state(result, problem);
  return TRUE;
}
