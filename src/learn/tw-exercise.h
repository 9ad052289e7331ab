#pragma once

#include "learn/tw-scene-result.h"

/* A question that the scene's model answers, on the scene's own signal. The student either predicts
 * a number, or moves one control until the figure meets a goal. */

enum {
  TW_PROBLEM_NUMBERS = 4,
  TW_PROBLEM_SETTINGS = 4
};

/* An exercise with its numbers filled in. */
typedef struct {
  double numbers[TW_PROBLEM_NUMBERS];   /* $1 to $4 in the texts */
  TwSetting given[TW_PROBLEM_SETTINGS]; /* the state that the question describes */
  double answer;  /* $0 in the worked answer: to type, or the control's value */
  double mistake; /* the usual wrong answer */
} TwProblem;

struct TwExercise {
  const char *question, *hint, *solution; /* plain text */
  int n_variants;
  TwProblem (*pose)(int variant);

  /* For a prediction: the true value, read from the model in the given state. */
  double (*measure)(const TwSceneContext *context, const TwProblem *problem);
  double tolerance;
  double period; /* of an angle, whose answers a whole turn apart are the same; or else 0 */

  /* Or else the control to move, and whether the model meets the goal. */
  const char *control;
  gboolean (*is_met)(const TwSceneContext *context, const TwProblem *problem);
};

typedef enum {
  TW_VERDICT_RIGHT,
  TW_VERDICT_USUAL_MISTAKE, /* the hint applies */
  TW_VERDICT_WRONG,
  TW_VERDICT_NOT_AS_GIVEN, /* the other controls are not where the question puts them */
} TwVerdict;

/* One of the exercise's texts, translated and with the problem's numbers. */
char *tw_problem_format(const TwProblem *problem, const char *text);

/* A number as a student writes it, which may be a fraction and may be followed by its unit. */
gboolean tw_answer_parse(const char *text, double *value, GError **error);

/* A `measure` function for a model that is a TwSketch. */
double tw_exercise_read_sketch(const TwSceneContext *context, const TwProblem *problem);

/* The rest computes, so it is for a worker thread. */

/* The scene in the given state, with the exercise's control, if it has one, at `value`. */
TwSceneResult *tw_problem_compute(const TwScene *scene, const TwProblem *problem, double value,
                                  GCancellable *cancellable, GError **error);

/* A prediction is judged by `typed`, and any other exercise by the scene's `state`. */
gboolean tw_problem_check(const TwScene *scene, const TwProblem *problem, gconstpointer state,
                          double typed, TwVerdict *verdict, GError **error);
