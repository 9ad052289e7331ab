/* The exercises and the terms of every part. */

#include "learn/tw-exercise.h"
#include "learn/tw-glossary.h"
#include "scene-driver.h"

#include <pango/pango.h>

static TwVerdict judge(const TwScene *scene, const TwProblem *problem, double answer) {
  g_autoptr(TwSceneResult) result = tw_problem_compute(scene, problem, answer, NULL, NULL);
  TwVerdict verdict = TW_VERDICT_WRONG;
  g_assert_true(tw_problem_check(scene, problem, result->context.state, answer, &verdict, NULL));
  return verdict;
}

static void test_exercise(gconstpointer data) {
  const TwScene *scene = data;
  const TwExercise *exercise = scene->exercise;
  g_autoptr(GHashTable) questions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_assert_cmpint(exercise->n_variants, >=, 3);
  for (int variant = 0; variant < exercise->n_variants; variant++) {
    TwProblem problem = exercise->pose(variant);
    char *question = tw_problem_format(&problem, exercise->question);
    g_test_message("%s Answer: %g", question, problem.answer);
    g_assert_null(strchr(question, '$'));
    g_assert_true(g_hash_table_add(questions, question));

    /* The answer as the worked one prints it. */
    g_assert_cmpint(judge(scene, &problem, round(1000 * problem.answer) / 1000), ==,
                    TW_VERDICT_RIGHT);
    g_assert_cmpint(judge(scene, &problem, problem.mistake), ==, TW_VERDICT_USUAL_MISTAKE);
    TwVerdict untouched = TW_VERDICT_RIGHT;
    g_assert_true(tw_problem_check(scene, &problem, scene->initial_state, -987, &untouched, NULL));
    g_assert_cmpint(untouched, !=, TW_VERDICT_RIGHT);
  }
}

static void test_other_controls(void) {
  g_auto(TwSceneDriver) driver = tw_scene_driver_start(tw_test_find_scene("seams"), NULL);
  TwProblem problem = driver.scene->exercise->pose(0);
  tw_scene_driver_set(&driver, "frequency", problem.answer);
  tw_scene_driver_set(&driver, "beta", 3);
  TwVerdict verdict = TW_VERDICT_RIGHT;
  g_assert_true(tw_problem_check(driver.scene, &problem, driver.state, 0, &verdict, NULL));
  g_assert_cmpint(verdict, ==, TW_VERDICT_NOT_AS_GIVEN);
}

/* The first idea or question in the course that has the word. */
static const char *find_first_use(const char *term) {
  g_autofree char *pattern = g_strdup_printf("\\b%ss?\\b", term);
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      for (const char *const *idea = (*scene)->ideas; *idea; idea++)
        if (g_regex_match_simple(pattern, *idea, G_REGEX_CASELESS, 0))
          return *idea;
      if (g_regex_match_simple(pattern, (*scene)->exercise->question, G_REGEX_CASELESS, 0))
        return (*scene)->exercise->question;
    }
  return "";
}

static void test_terms(void) {
  for (const TwName *term = tw_glossary; term->name; term++) {
    g_autofree char *linked = tw_glossary_link_terms(find_first_use(term->name));
    g_autofree char *link = g_strdup_printf("href=\"%s\"", term->name);
    if (!strstr(linked, link))
      g_test_fail_printf("“%s” is not defined where it is first used: %s", term->name, linked);
  }
}

static void test_ideas(gconstpointer data) {
  const TwScene *scene = data;
  g_assert_cmpint(tw_scene_count_ideas(scene), >=, 2);
  for (const char *const *idea = scene->ideas; *idea; idea++) {
    g_autofree char *linked = tw_glossary_link_terms(*idea);
    g_assert_null(strpbrk(linked, "{}"));
    g_assert_null(strstr(linked, "title=\"\""));
    g_assert_true(pango_parse_markup(*idea, -1, 0, NULL, NULL, NULL, NULL));
  }
}

static void test_typed_answers(void) {
  static const struct {
    const char *text;
    double value;
  } cases[] = {
      {"0.5", 0.5},      {" −0,25 ", -0.25}, {"7/3", 7.0 / 3}, {"-1 / 2", -0.5}, {"67.5°", 67.5},
      {"-500 Hz", -500}, {"-1.5kHz", -1500}, {"192 MB", 192},  {"3 cycles", 3},  {".5", 0.5},
      {"16.", 16},       {"", NAN},          {"three", NAN},   {"1/0", NAN},     {"1/2/3", NAN},
      {"3 or 4", NAN},   {"√3/2", NAN},      {"-1,500", NAN},  {"2π", NAN},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    double value = 0;
    g_test_message("%s", cases[i].text);
    g_assert_cmpint(tw_answer_parse(cases[i].text, &value, &error), ==, !isnan(cases[i].value));
    if (!error)
      g_assert_cmpfloat_with_epsilon(value, cases[i].value, 1e-12);
  }

  const TwScene *shift = tw_test_find_scene("shift");
  TwProblem problem = shift->exercise->pose(0);
  g_assert_cmpint(judge(shift, &problem, problem.answer + 360), ==, TW_VERDICT_RIGHT);
}

/* Cues do not give the exercise away, and going back undoes them. */
static void test_cues(void) {
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      g_auto(TwSceneDriver) driver = tw_scene_driver_start(*scene, NULL);
      g_autofree char *at_first = (*scene)->describe(&driver.context);
      int count = tw_scene_count_ideas(*scene);
      tw_scene_driver_turn(&driver, 1, count);
      g_autofree char *at_last = (*scene)->describe(&driver.context);
      g_assert_cmpint(g_str_equal(at_first, at_last), ==, !(*scene)->cues);
      const TwExercise *exercise = (*scene)->exercise;
      for (int variant = 0; variant < exercise->n_variants; variant++) {
        TwProblem problem = exercise->pose(variant);
        g_autoptr(TwSceneResult) worked =
            tw_problem_compute(*scene, &problem, problem.answer, NULL, NULL);
        g_autofree char *solved = (*scene)->describe(&worked->context);
        g_assert_cmpstr(solved, !=, at_last);
        TwVerdict verdict = TW_VERDICT_WRONG;
        if (exercise->control)
          g_assert_true(tw_problem_check(*scene, &problem, driver.state, 0, &verdict, NULL));
        g_assert_cmpint(verdict, !=, TW_VERDICT_RIGHT);
      }
      tw_scene_driver_turn(&driver, count, 1);
      tw_scene_driver_assert_says(&driver, at_first);
    }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const TwLesson *const *lesson = tw_lessons; *lesson; lesson++)
    for (const TwScene *const *scene = (*lesson)->scenes; *scene; scene++) {
      g_autofree char *exercise = g_strconcat("/learn/course/exercise/", (*scene)->name, NULL);
      g_autofree char *ideas = g_strconcat("/learn/course/ideas/", (*scene)->name, NULL);
      g_test_add_data_func(exercise, *scene, test_exercise);
      g_test_add_data_func(ideas, *scene, test_ideas);
    }
  g_test_add_func("/learn/course/other-controls", test_other_controls);
  g_test_add_func("/learn/course/terms", test_terms);
  g_test_add_func("/learn/course/typed-answers", test_typed_answers);
  g_test_add_func("/learn/course/cues", test_cues);
  return g_test_run();
}
